// Parts of a page that follow the server.

import { Problem } from "../api/http.js";
import { h, replace } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/poll.js";
import { notice } from "./blocks.js";

/**
 * Loads data every few seconds, and hands it over whenever it differs from the last. The element
 * that it returns warns the user while loading fails, so that old figures never pass for live ones.
 * @template Data
 * @param {AbortSignal} signal
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => void} show
 */
export async function watch(signal, load, show) {
  const warning = h("div", { role: "alert" });
  let shown = "";
  const update = async () => {
    const data = await load();
    const text = JSON.stringify(data);
    // Redrawing under a pressed mouse button would lose the click. The next poll catches up.
    const midClick = shown !== "" && document.querySelector("a:active, button:active");
    if (text === shown || midClick || signal.aborted) return;
    shown = text;
    show(data);
  };

  await update();
  poll(signal, 2, async () => {
    try {
      await update();
      warning.replaceChildren();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (warning.hasChildNodes()) return;
      warning.append(notice("warn", t("Not up to date: {reason}", { reason: error.message })));
    }
  });
  return warning;
}

/**
 * An element that is drawn afresh whenever its data changes.
 * @template Data
 * @param {AbortSignal} signal
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => import("../core/dom.js").Child} draw
 */
export async function live(signal, load, draw) {
  const content = h("div", { class: "contents" });
  const warning = await watch(signal, load, (data) => replace(content, draw(data)));
  return h("div", { class: "contents" }, warning, content);
}
