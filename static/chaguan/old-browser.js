// Tells a browser that could not play a hand so, and keeps it from taking a seat. It is ES5, for them all to run.

(function () {
  // Both came with Safari 14, Chrome 86 and Firefox 79, and stand for the syntax that came with them.
  if ("replaceChildren" in Element.prototype && window.Promise && "any" in Promise) return;

  var notice = document.createElement("p");
  notice.className = "old-browser";
  notice.setAttribute("role", "alert");
  notice.textContent = document.querySelectorAll("script[data-message]")[0].getAttribute("data-message");
  document.body.insertBefore(notice, document.body.firstChild);

  /** @param {Event} event */
  function refuse(event) {
    var target = /** @type {Element} */ (event.target);
    if (!target.hasAttribute("data-takes-seat") || (event.type === "click" && target.tagName === "FORM"))
      return;
    event.preventDefault();
    notice.scrollIntoView();
  }
  // The mark is on a form or, if only one of its buttons takes a seat, on that button.
  document.addEventListener("submit", refuse, true);
  document.addEventListener("click", refuse, true);
})();
