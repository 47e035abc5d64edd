// The page's dialogs, one at a time. Before iOS 15.4 there is no <dialog>, and they are made modal here.

import { byId, element } from "./dom.js";
import { isSecondTap } from "./double-tap.js";

const isNative = "showModal" in document.createElement("dialog");

/** Where the focus was before a dialog that is not native took it. @type {Element | null} */
let opener = null;

/** Buttons with data-opens open that dialog. Those with data-closes, and a tap outside, close theirs. */
export function startDialogs() {
  // A dialog's content fills it, so a press on the dialog itself is on its backdrop.
  let pressedOutside = false;
  document.addEventListener("pointerdown", (event) => {
    const { target } = event;
    pressedOutside =
      target instanceof Element && target.matches("dialog, .dialog-backdrop") && !isSecondTap(event);
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const wanted = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (wanted) openDialog(wanted);
    else if (pressedOutside || target.closest("[data-closes]")) closeDialogs();
    pressedOutside = false;
  });
  if (isNative) return;
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDialogs());
  document.addEventListener("focusin", ({ target }) => {
    const open = document.querySelector("dialog[open]");
    if (open && !open.contains(/** @type {Node} */ (target))) focusFirst(open);
  });
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (isNative) dialog.showModal();
  else showOverBackdrop(dialog);
  dialog.dispatchEvent(new Event("opened"));
}

/** @param {string[]} ids every dialog, if none is named */
export function closeDialogs(...ids) {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (!dialog.hasAttribute("open") || (ids.length > 0 && !ids.includes(dialog.id))) continue;
    if (isNative) dialog.close();
    else removeBackdrop(dialog);
  }
}

/** @param {string} id */
export const isOpen = (id) => byId(id).hasAttribute("open");

/** @param {HTMLElement} dialog */
function showOverBackdrop(dialog) {
  opener = document.activeElement;
  document.body.append(element("div", "dialog-backdrop", dialog));
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  dialog.setAttribute("open", "");
  focusFirst(dialog);
}

/** @param {HTMLElement} dialog */
function removeBackdrop(dialog) {
  dialog.removeAttribute("open");
  dialog.parentElement?.replaceWith(dialog);
  if (opener instanceof HTMLElement) opener.focus();
}

/** @param {Element} dialog */
function focusFirst(dialog) {
  const controls = [...dialog.querySelectorAll("button")].filter((control) => control.offsetParent);
  (controls.find((control) => control.hasAttribute("autofocus")) ?? controls[0])?.focus();
}
