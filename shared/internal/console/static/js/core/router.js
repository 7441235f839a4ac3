// Keeps the address bar and the page in step. Whatever a page shows follows from its URL.

import { withQuery } from "./urls.js";

export const base = "/console";

/** @type {() => void} */
let listener = () => {};

/**
 * Reports each change of address: a followed link, the back button or a call to `go`.
 * @param {() => void} callback
 */
export function onNavigation(callback) {
  listener = callback;
  addEventListener("popstate", callback);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const href = link?.getAttribute("href");
    const modified = event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!href?.startsWith(`${base}/`) || modified) return;
    event.preventDefault();
    go(href.slice(base.length));
  });
}

/** The current address within the console, such as `/queue/apps`. */
export function currentPath() {
  return location.pathname.slice(base.length).replace(/\/$/, "") || "/";
}

/** @param {string} to an address within the console */
export function go(to) {
  if (base + to !== location.pathname + location.search) history.pushState(null, "", base + to);
  listener();
}

/**
 * Like `go`, but the back button skips the address being left.
 * @param {string} to
 */
export function redirect(to) {
  history.replaceState(null, "", base + to);
  listener();
}

/** Draws the current address afresh. */
export function revisit() {
  listener();
}

/**
 * Records a page's filters in its address, without drawing it again.
 * @param {import("./urls.js").Query} query
 */
export function rememberQuery(query) {
  history.replaceState(null, "", withQuery(location.pathname, query));
}

/**
 * Matches a path with a pattern such as `/queue/apps/:app`, and gives the named segments.
 * @param {string} pattern
 * @param {string} path
 */
export function match(pattern, path) {
  const wanted = pattern.split("/");
  const given = path.split("/");
  if (wanted.length !== given.length) return null;

  /** @type {Record<string, string>} */
  const params = {};
  for (const [index, part] of wanted.entries()) {
    if (part.startsWith(":")) params[part.slice(1)] = decode(given[index]);
    else if (part !== given[index]) return null;
  }
  return params;
}

/** @param {string} segment */
function decode(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // A mangled link then names something that doesn't exist, and the page says so.
  }
}
