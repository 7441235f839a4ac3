// Decides what is on the screen. Without a session that is the login form, at whatever address the
// browser is on, so that logging in always leads back to the page that was asked for.

import * as auth from "./api/auth.js";
import { forgetUnanswered, Problem } from "./api/http.js";
import { setRights } from "./core/access.js";
import { h } from "./core/dom.js";
import { discardEdits, replace } from "./core/redraw.js";
import { t } from "./core/i18n.js";
import { currentPath, match, onNavigation, recall, redirect } from "./core/router.js";
import { onSessionChange, token } from "./core/session.js";
import { loginScreen } from "./pages/account/login.js";
import { forbidden, missing, outdated, loadFailed } from "./pages/errors.js";
import { mayOpen, menuItemFor, routes } from "./routes.js";
import { closeDialogs } from "./ui/dialog.js";
import { ignoreDoublePresses } from "./ui/double-press.js";
import { staleWarning } from "./ui/live.js";
import { markCurrent, shell } from "./ui/shell.js";

const root = /** @type {HTMLElement} */ (document.getElementById("root"));
const main = h("main", { class: "stack", tabindex: -1 });

/** How long the user's rights are trusted before the next page reads them again, in milliseconds. */
const rightsLifetime = 30_000;

/** @type {import("./api/staff.js").User | null} */
let user = null;
let userReadAt = 0;
let expired = false;
let shownPath = "";
let visit = new AbortController();

export function start() {
  ignoreDoublePresses();
  onNavigation(navigate);
  onSessionChange((change) => {
    user = null;
    expired = change === "expiry";
    navigate("history");
  });
  navigate("history");
}

/** @param {import("./core/router.js").Cause} cause */
async function navigate(cause) {
  closeDialogs();
  forgetUnanswered();
  discardEdits(main);
  const firstPage = !main.isConnected;
  const { aborted } = await draw();
  if (aborted) return;
  // A tab or a filter changes only the query, and leaves the reader where they are.
  const samePage = !firstPage && main.isConnected && shownPath === currentPath();
  shownPath = currentPath();
  if (cause === "history") scrollTo(0, recall("scroll") ?? 0);
  else if (!samePage) scrollTo(0, 0);
  if (samePage) return;
  document.title = `${root.querySelector("h1")?.textContent ?? t("Console")} · Kerb`;
  if (!token()) root.querySelector("input")?.focus();
  else if (!firstPage) main.focus({ preventScroll: true });
}

/** Draws the page for the current address. The returned signal is aborted if a later call replaced this one. */
async function draw() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const path = currentPath();

  if (!token()) {
    root.replaceChildren(loginScreen(path === "/register", expired));
  } else if (path === "/register" || path === "/login") {
    redirect("/");
  } else {
    main.ariaBusy = "true";
    markCurrent(root, path);
    const content = await page(path, signal).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      return loadFailed(error, draw);
    });
    if (signal.aborted) return signal;
    replace(main, staleWarning, content);
    main.ariaBusy = null;
    if (!main.isConnected) root.replaceChildren(main);
  }
  return signal;
}

/**
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function page(path, signal) {
  if (!user || user.totp_required || Date.now() - userReadAt > rightsLifetime) {
    const me = await auth.me();
    if (signal.aborted) return null;
    if (setRights(me) || !user) {
      main.replaceChildren();
      root.replaceChildren(shell(me, main));
      markCurrent(root, path);
    }
    user = me;
    userReadAt = Date.now();
  }

  for (const [pattern, load] of Object.entries(routes)) {
    const params = match(pattern, path);
    if (!params) continue;
    if (!user.totp_required && !mayOpen(menuItemFor(path), params.city)) return forbidden();
    const view = { params, query: new URLSearchParams(location.search), user, signal, refresh };
    const module = await (user.totp_required ? import("./pages/account/second-factor.js") : load()).catch(() => ({
      default: outdated,
    }));
    return module.default(view);
  }
  return missing();
}

async function refresh() {
  await draw();
}
