// The page of a match: its picture, and copying its results or its link.

import { byId } from "../chaguan/table/dom.js";
import { copy, startLinkForm } from "./link.js";
import { drawPicture } from "./picture.js";

function showPicture() {
  const colours = [...byId("standings").children].map((row) =>
    getComputedStyle(row).getPropertyValue("--series"),
  );
  // An <img> with a data: address is what WeChat offers to save. It refuses a canvas, a blob and a download.
  const address = drawPicture(JSON.parse(byId("results").textContent ?? ""), colours).toDataURL("image/png");
  const panel = byId("picture");
  const [image] = panel.getElementsByTagName("img");
  const [download] = panel.getElementsByTagName("a");
  image.onload = () => panel.scrollIntoView({ block: "nearest", behavior: "smooth" });
  image.src = download.href = address;
  download.hidden = navigator.userAgent.includes("MicroMessenger");
  byId("text").hidden = true;
  panel.hidden = false;
}

function copyResults() {
  byId("picture").hidden = true;
  byId("text").hidden = false;
  copy("results-text", "text-copied");
  byId("text-copied").scrollIntoView({ block: "nearest" });
}

document.getElementById("save-picture")?.addEventListener("click", showPicture);
document.getElementById("copy-results")?.addEventListener("click", copyResults);
startLinkForm();
