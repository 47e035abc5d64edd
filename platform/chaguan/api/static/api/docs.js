// Starts Swagger UI, which the site serves itself.

const root = /** @type {HTMLElement} */ (document.getElementById("docs"));

/** @type {any} */ (window).SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null, // the default is another host's
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  /** Lets a signed-in reader try the routes that write. @param {{headers: Record<string, unknown>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = root.dataset.csrf;
    return request;
  },
});
