/** The page's addresses, which are `#screen/view?parameters`. None of that reaches the server. */

/** @typedef {{ screen: string, view: string, parameters: URLSearchParams }} Address */

/** @returns {Address} */
export function currentAddress() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s) ?? [];
  const [screen, view = ""] = path.split("/");
  return { screen, view, parameters: new URLSearchParams(query) };
}

/**
 * Note what is on screen in the address, without a new step for the Back button.
 * @param {Record<string, string>} parameters
 */
export function keepInAddress(parameters) {
  const [path] = location.hash.split("?");
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  history.replaceState(null, "", String(query) ? `${path}?${query}` : path);
}
