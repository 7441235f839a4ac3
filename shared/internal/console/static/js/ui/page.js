// What every page is given, and the heading that every page starts with.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { base } from "../core/router.js";
import { cluster } from "./blocks.js";
import { link } from "./buttons.js";

/** @import { Child } from "../core/dom.js" */

/**
 * @typedef {object} View
 * @property {Record<string, string>} params the named segments of the route
 * @property {URLSearchParams} query
 * @property {import("../api/auth.js").User} user who is logged in
 * @property {AbortSignal} signal aborts when the page is left or drawn again
 * @property {() => Promise<void>} refresh draws the page again, keeping the scroll position and the focus
 */

/** @typedef {(view: View) => Child | Promise<Child>} Page */
/** @typedef {[label: string, to: string]} Link */

/**
 * @param {{ title: string, text?: Child, breadcrumbs?: Link[], badges?: Child, actions?: Child }} heading
 */
export function pageHeader({ title, text, breadcrumbs, badges, actions }) {
  const crumbs = breadcrumbs?.map(([label, to]) => link(to, label));
  return h(
    "header",
    { class: "page-header" },
    h(
      "div",
      {},
      crumbs && h("nav", { class: "breadcrumbs", "aria-label": t("You are here") }, crumbs),
      cluster(h("h1", {}, title), badges),
      text && h("p", {}, text),
    ),
    actions && cluster(actions),
  );
}

/**
 * Tabs are links, so that each has an address.
 * @param {Link[]} links
 * @param {string} current the address of the open tab
 */
export function tabs(links, current) {
  return h(
    "nav",
    { class: "tabs", "aria-label": t("Sections") },
    links.map(([label, to]) => h("a", { href: base + to, "aria-current": to === current && "page" }, label)),
  );
}
