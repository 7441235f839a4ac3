// The one place that talks to the API. Every failure leaves here as a Problem.

import { explain, t } from "../core/i18n.js";
import { endSession, token } from "../core/session.js";
import { withQuery } from "../core/urls.js";

/**
 * @template Item
 * @typedef {{ items: Item[], next_cursor?: string }} List
 */

/**
 * @typedef {object} RequestOptions
 * @property {import("../core/urls.js").Query} [query]
 * @property {object} [json]
 * @property {Blob} [body]
 * @property {string} [ifMatch]
 */

/** The API refused a request, or couldn't be reached. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{ code?: string, detail: string, field?: string }} body
   */
  constructor(status, body) {
    const { code = "", detail, field = "" } = body;
    super(explain(code, detail));
    this.status = status;
    this.code = code;
    this.body = body;
    this.field = field;
    this.endedSession = false;

    /** The message as it reads beside its field, which needn't be named there. */
    this.reason = explain(code, detail.startsWith(`${field}: `) ? detail.slice(field.length + 2) : detail);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function request(method, path, { query, json, body, ifMatch } = {}) {
  const sent = token();
  const headers = new Headers();
  if (sent) headers.set("Authorization", `Bearer ${sent}`);
  if (json) headers.set("Content-Type", "application/json");
  if (ifMatch) headers.set("If-Match", ifMatch);

  const init = { method, headers, body: json ? JSON.stringify(json) : body };
  const response = await fetch(withQuery(path, query), { ...init, cache: "no-store" }).catch(unreachable);
  if (response.ok) return response;

  const problem = new Problem(response.status, await problemBody(response));
  if (response.status === 401 && sent) {
    problem.endedSession = true;
    // A late reply to an old token must not end the session that replaced it.
    if (sent === token()) endSession("expiry");
  }
  throw problem;
}

/**
 * Makes a request and decodes its reply, if it has one.
 * @template Reply
 * @param {Parameters<typeof request>} args
 * @returns {Promise<Reply>}
 */
export async function call(...args) {
  const response = await request(...args);
  return response.status === 204 ? /** @type {Reply} */ (undefined) : response.json().catch(unreachable);
}

/**
 * Reads a resource along with the ETag that a later write must match.
 * @template Reply
 * @param {string} path
 * @param {RequestOptions["query"]} [query]
 * @returns {Promise<{ value: Reply, etag: string }>}
 */
export async function getWithETag(path, query) {
  const response = await request("GET", path, { query });
  return { value: await response.json().catch(unreachable), etag: response.headers.get("ETag") ?? "" };
}

/**
 * Reads a list to its end. It is for lists that stay short, such as cities or keys.
 * @template Item
 * @param {string} path
 * @param {RequestOptions["query"]} [query]
 * @returns {Promise<Item[]>}
 */
export async function all(path, query) {
  const items = [];
  /** @type {List<Item>} */
  let page = { items: [] };
  do {
    page = await call("GET", path, { query: { ...query, limit: 1000, cursor: page.next_cursor } });
    items.push(...page.items);
  } while (page.next_cursor);
  return items;
}

/** @returns {never} */
function unreachable() {
  throw new Problem(0, { detail: t("Kerb can't be reached. Check your connection, then try again.") });
}

/**
 * The gateway's own refusals aren't in the API's format.
 * @param {Response} response
 */
async function problemBody(response) {
  const body = await response.json().catch(() => null);
  const detail = t("The server answered with status {status}.", { status: response.status });
  return { detail, ...body };
}
