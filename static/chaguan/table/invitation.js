// Handing a private table's link to a friend.

import { byId } from "./dom.js";
import { toast } from "./notices.js";

export function startInvitation() {
  if (!document.getElementById("invitation")) return;
  const link = /** @type {HTMLInputElement} */ (byId("invitation-link"));
  byId("local-only").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  byId("copy-link").addEventListener("click", () => {
    link.select();
    link.setSelectionRange(0, link.value.length);
    // The clipboard API needs HTTPS, which a table on a home network does not have.
    const copied = document.execCommand("copy");
    toast(
      copied ? gettext("Copied. Paste it to your friends.") : gettext("Press and hold the link to copy it."),
    );
  });
}
