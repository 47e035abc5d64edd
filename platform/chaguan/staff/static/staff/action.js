// Back fetches the page anew, and the browser fills its fields in again. With the form's id in the address,
// that is the same form, which the server knows that it has carried out.
const id = /** @type {HTMLInputElement} */ (document.getElementById("id_submission"));
history.replaceState(null, "", `?submission=${encodeURIComponent(id.value)}`);
