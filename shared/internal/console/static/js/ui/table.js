import { h, replace } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, iconButton } from "./buttons.js";
import { live } from "./live.js";

/** @import { List } from "../api/http.js" */
/** @import { Child } from "../core/dom.js" */

/**
 * @template Row
 * @typedef {{ label: string, cell: (row: Row) => Child, kind?: "number" | "editor" | "actions" }} Column
 */

/**
 * At phone width each row becomes a card, and each cell shows its column's label.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {Child} [whenEmpty]
 */
export function table(rows, columns, whenEmpty) {
  if (rows.length === 0) return whenEmpty;
  const headings = columns.map(({ label, kind }) => h("th", { scope: "col", class: kind }, h("span", {}, label)));
  const cells = (/** @type {Row} */ row) =>
    columns.map(({ label, cell, kind }) => h("td", { class: kind, "data-label": label }, h("div", {}, cell(row))));
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return h("div", { class: "table" }, h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, body)));
}

/**
 * The last column, for a row's buttons.
 * @template Row
 * @param {(row: Row) => Child} cell
 * @returns {Column<Row>}
 */
export function actions(cell) {
  return { label: t("Actions"), cell, kind: "actions" };
}

/**
 * A row's usual two buttons. They carry its name, for screen readers.
 * @param {string} name
 * @param {() => unknown} edit
 * @param {() => unknown} remove
 */
export function editAndDelete(name, edit, remove) {
  return [
    iconButton("edit", t("Edit {name}", { name }), edit),
    iconButton("trash", t("Delete {name}", { name }), remove),
  ];
}

/**
 * A table over one of the API's lists, which grows a page at a time. Given `liveUntil`, it keeps
 * itself up to date until that signal aborts or the user asks for older rows.
 * @template Row
 * @param {{
 *   load: (cursor?: string) => Promise<List<Row>>, columns: Column<Row>[], empty: Child, liveUntil?: AbortSignal,
 * }} options
 */
export async function pagedTable({ load, columns, empty, liveUntil }) {
  const pagedOn = new AbortController();

  /**
   * @param {List<Row>} list
   * @returns {Child}
   */
  const draw = ({ items, next_cursor }) => {
    const more = async () => {
      pagedOn.abort();
      const page = await load(next_cursor);
      replace(element, draw({ ...page, items: [...items, ...page.items] }));
    };
    return [table(items, columns, empty), next_cursor && moreButton(more)];
  };

  const element = liveUntil
    ? await live(AbortSignal.any([liveUntil, pagedOn.signal]), load, draw)
    : h("div", {}, draw(await load()));
  return element;
}

/**
 * A table of rows that are all at hand, but may be too many to draw at once.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function longTable(rows, columns) {
  const element = h("div");
  /** @type {(shown: number) => void} */
  const show = (shown) =>
    replace(element, table(rows.slice(0, shown), columns), shown < rows.length && moreButton(() => show(shown * 4)));
  show(25);
  return element;
}

/** @param {() => unknown} action */
function moreButton(action) {
  return h("div", { class: "more" }, button(t("Show more"), action));
}
