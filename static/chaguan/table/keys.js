// Keyboard shortcuts. A key presses whichever button on show names it in aria-keyshortcuts.

import { byId } from "./dom.js";

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof HTMLElement) || target.matches("input[type=text]")) return;

    const scope = document.querySelector("dialog[open]") ?? byId("teahouse");
    const inHand = byId("hand").contains(target);
    if (key.startsWith("Arrow") && !inHand) {
      /** @type {HTMLElement | null} */ (scope.querySelector('#hand [tabindex="0"]'))?.focus();
      return;
    }
    // Enter keeps its own meaning on every control but a card.
    if (key === "Enter" && target.matches("a, button, input") && !target.matches("[data-card]")) return;

    const wanted = [...scope.querySelectorAll("button")].find(
      (button) =>
        button.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase() && button.offsetParent,
    );
    if (!wanted) return;
    event.preventDefault();
    if (!event.repeat) wanted.click();
  });
}
