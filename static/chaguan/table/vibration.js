// A buzz on the player's turn, where the phone lets a page ask for one. iPhones do not.

import { preferences } from "./memory.js";

const BUZZ = [70, 60, 70]; // milliseconds on, off and on
const canVibrate = "vibrate" in navigator;

// Until the page has had a tap, a browser refuses, and logs an error.
let wasTapped = false;

/** @param {HTMLInputElement} checkbox */
export function startVibration(checkbox) {
  checkbox.checked = isWanted();
  checkbox.closest("label")?.toggleAttribute("hidden", !canVibrate);
  checkbox.addEventListener("change", () => {
    preferences.set("vibrate", checkbox.checked);
    vibrate();
  });
  document.addEventListener("click", ({ isTrusted }) => {
    wasTapped ||= isTrusted;
  });
}

export function vibrate() {
  if (canVibrate && wasTapped && isWanted()) navigator.vibrate(BUZZ);
}

const isWanted = () => preferences.get("vibrate", true);
