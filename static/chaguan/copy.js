// A button with data-copies copies the field of that id, and then reads as its data-copied.

for (const button of document.querySelectorAll("button")) {
  const field = document.getElementById(button.dataset.copies ?? "");
  if (!(field instanceof HTMLInputElement)) continue;
  button.addEventListener("click", () => {
    field.select();
    field.setSelectionRange(0, field.value.length);
    // The clipboard API needs HTTPS, which a site on a home network does not have.
    if (document.execCommand("copy")) button.textContent = button.dataset.copied ?? "";
  });
}
