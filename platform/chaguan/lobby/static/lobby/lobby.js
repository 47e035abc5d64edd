// Finishing touches to the lobby's pages. Every form on them also works without this script.

import { drawCardRows } from "../chaguan/cards.js";

/** Gives each card its distance from the middle of the fan. @param {Element} fan */
function spread(fan) {
  const cards = /** @type {NodeListOf<HTMLElement>} */ (fan.querySelectorAll(".card"));
  cards.forEach((card, index) => {
    card.style.setProperty("--place", String(index - (cards.length - 1) / 2));
  });
}

/** Offers no more bots than leave a seat for the host. @param {HTMLFormElement} form */
function limitBots(form) {
  const choices = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=bots]"));
  const update = () => {
    const most = Number(new FormData(form).get("seats")) - 1;
    for (const choice of choices) {
      choice.disabled = Number(choice.value) > most;
      if (choice.disabled && choice.checked) choices[most].checked = true;
    }
  };
  form.addEventListener("change", update);
  update();
}

/** Fills a table of contents from the headings of an article. @param {Element} contents */
function listHeadings(contents) {
  const headings = document.querySelectorAll(`#${contents.getAttribute("data-contents-of")} h2`);
  headings.forEach((heading, index) => {
    heading.id ||= `part-${index + 1}`;
    const link = document.createElement("a");
    link.href = `#${heading.id}`;
    link.textContent = heading.textContent;
    contents.append(link);
  });
}

drawCardRows();
document.querySelectorAll(".fan").forEach(spread);
document.querySelectorAll("[data-contents-of]").forEach(listHeadings);
const privateTable = document.querySelector("form.private-table");
if (privateTable instanceof HTMLFormElement) limitBots(privateTable);
