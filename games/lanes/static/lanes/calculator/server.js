// The calculator's requests. Each ends in the server's answer, or in a sentence for the players.

const PATIENCE_MILLISECONDS = 20_000;

/** @template T @typedef {{data: T} | {problem: string, status: number}} Reply The status is 0 for no answer. */

/**
 * @param {string} url
 * @param {{body?: string, csrf?: string}} [request] With a body, it is a POST.
 * @returns {Promise<Reply<any>>}
 */
export async function ask(url, { body, csrf = "" } = {}) {
  const aborter = new AbortController();
  const timer = setTimeout(() => aborter.abort(), PATIENCE_MILLISECONDS);
  const headers = { "Content-Type": "application/json", Accept: "application/json", "X-CSRFToken": csrf };
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers,
      body,
      signal: aborter.signal,
    });
    const data = await response.json();
    return response.ok ? { data } : { problem: data.message, status: response.status };
  } catch {
    return { problem: gettext("The teahouse did not answer. Nothing is lost."), status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/** Every page of one of the API's lists. @param {string} url @returns {Promise<Reply<any[]>>} */
export async function askForAll(url) {
  const first = await ask(url);
  if (!("data" in first)) return first;
  const rest = first.data.next ? await askForAll(first.data.next) : { data: [] };
  return "data" in rest ? { data: [...first.data.results, ...rest.data] } : rest;
}
