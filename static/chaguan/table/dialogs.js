// The page's dialogs, one at a time.

import { byId } from "./dom.js";

/** Buttons with data-opens open that dialog. Those with data-closes, and a tap outside, close theirs. */
export function startDialogs() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const wanted = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (wanted) openDialog(wanted);
    // A dialog's content fills it, so a click on the dialog itself is on its backdrop.
    else if (target.matches("dialog") || target.closest("[data-closes]")) closeDialogs();
  });
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
}

/** @param {string[]} ids every dialog, if none is named */
export function closeDialogs(...ids) {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (ids.length === 0 || ids.includes(dialog.id)) dialog.close();
  }
}

/** @param {string} id */
export const isOpen = (id) => byId(id).hasAttribute("open");
