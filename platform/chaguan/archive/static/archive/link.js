// Passing on the link of a hand or a match: see link_form.html.

import { byId } from "../chaguan/table/dom.js";

/** @param {string} fieldId @param {string} noticeId */
export function copy(fieldId, noticeId) {
  const field = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (byId(fieldId));
  field.select();
  field.setSelectionRange(0, field.value.length);
  const notice = byId(noticeId);
  notice.hidden = false;
  // The clipboard API needs HTTPS, which a site on a home network does not have.
  notice.textContent = document.execCommand("copy")
    ? gettext("Copied. Paste it to your friends.")
    : gettext("Press and hold the text to copy it.");
}

export function startLinkForm() {
  const field = document.getElementById("link-text");
  if (!(field instanceof HTMLInputElement)) return;
  byId("copy-link").addEventListener("click", () => copy("link-text", "link-copied"));
  const send = byId("send-link");
  send.hidden = !navigator.share;
  // It rejects when they close the phone's menu.
  send.addEventListener("click", () =>
    navigator.share({ title: document.title, url: field.value }).catch(() => {}),
  );
}

/** For a form that is folded away behind a button. @param {HTMLElement} button @param {HTMLElement} form */
export function unfoldWith(button, form) {
  /** @param {boolean} shown */
  const show = (shown) => {
    form.hidden = !shown;
    button.setAttribute("aria-expanded", String(shown));
  };
  button.addEventListener("click", (event) => {
    if (event.detail > 1) return; // a double tap opens it once
    const link = form.dataset.forwarded;
    // WeChat's own menu forwards the address that was loaded, so that must be the one with the key.
    if (link && new URL(link).search !== location.search) location.replace(`${link}#link`);
    else show(Boolean(form.hidden));
  });
  if (location.hash !== "#link") return;
  show(true);
  history.replaceState(null, "", location.pathname + location.search);
}
