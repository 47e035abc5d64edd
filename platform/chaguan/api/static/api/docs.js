// Starts Swagger UI, which the site serves itself.

const root = /** @type {HTMLElement} */ (document.getElementById("docs"));

/**
 * Mends two things that hinder screen readers: a link inside each route's button, and fields without names.
 * @param {any} system
 */
function accessibility({ React: { createElement } }) {
  /** @param {{text: unknown}} props */
  const DeepLink = ({ text }) => createElement("span", null, text);
  /** @param {string} name */
  const labelled = (name) => (/** @type {unknown} */ Original) => (/** @type {object} */ props) =>
    createElement(
      "label",
      null,
      createElement("span", { className: "visually-hidden" }, name),
      createElement(Original, props),
    );
  return {
    components: { DeepLink },
    wrapComponents: {
      Select: labelled("Value"),
      ExamplesSelect: labelled("Example"),
      TextArea: labelled("Body"),
    },
  };
}

const inWeChat = navigator.userAgent.includes("MicroMessenger");
root.classList.toggle("no-downloads", inWeChat);

/** @type {any} */ (window).SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null, // the default is another host's
  plugins: [accessibility],
  syntaxHighlight: false, // it stalls on a page of hands
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  /** Lets a signed-in reader try the routes that write. @param {{headers: Record<string, unknown>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = root.dataset.csrf;
    return request;
  },
  /**
   * WeChat drops the file that this page would offer. As a link, it leads to a way that works.
   * @param {{url: string, headers: Record<string, unknown>}} response
   */
  responseInterceptor(response) {
    if (inWeChat && response.headers["content-disposition"]) location.assign(response.url);
    return response;
  },
});
