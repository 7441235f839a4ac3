// The pickup counter: one day's orders in one city, slot by slot.

import * as catalog from "../../api/catalog.js";
import { advanceOrder, listOrders, orderPage } from "../../api/orders.js";
import { h } from "../../core/dom.js";
import { money } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { withQuery } from "../../core/urls.js";
import { addDays, today } from "../../core/zones.js";
import { badge, card, empty, muted } from "../../ui/blocks.js";
import { button, iconButton, linkButton } from "../../ui/buttons.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";
import { choiceFilter, dateFilter, filtered, searchFilter, stateFilter } from "../../ui/filters.js";
import { live } from "../../ui/live.js";
import { pageHeader } from "../../ui/page.js";
import { person } from "../../ui/person.js";
import { actions, table } from "../../ui/table.js";
import { specName } from "./labels.js";
import { slotName } from "./settings.js";

/** @import { Order } from "../../api/orders.js" */
/** @import { View } from "../../ui/page.js" */

/** @type {Record<Order["state"], [import("../../ui/blocks.js").Tone, string]>} */
export const orderStates = {
  unpaid: ["warn", t("Unpaid")],
  paid: ["info", t("Paid")],
  collected: ["good", t("Collected")],
  cancelled: ["neutral", t("Cancelled")],
  expired: ["neutral", t("Expired")],
};

/** @param {View} view */
export default async function (view) {
  const header = pageHeader({
    title: t("Pickup orders"),
    text: t("One day's orders, by the slot in which they are collected."),
  });
  const cities = await catalog.cities();
  if (cities.length === 0) {
    const next = linkButton(t("Cities"), "/catalog/cities");
    return [header, card({}, empty("city", t("No cities yet"), t("Add a city, then import its price list."), next))];
  }

  const cityOf = (/** @type {string | null} */ id) => cities.find(({ city_id }) => String(city_id) === id) ?? cities[0];
  const cityPicker = choiceFilter(
    view,
    "city",
    t("City"),
    cities.map((city) => [String(city.city_id), city.city_name]),
  );
  const datePicker = dateFilter(view, "date", t("Day"), today(cityOf(view.query.get("city")).time_zone));
  // It may be another day in the other city.
  cityPicker.addEventListener("input", () => (datePicker.value = today(cityOf(cityPicker.value).time_zone)));

  const controls = [
    cityPicker,
    datePicker,
    stateFilter(view, orderStates),
    searchFilter(view, "code", t("Pickup code")),
  ];
  const list = await filtered(view, controls, async ({ city, date, state, code }, signal) => {
    const { city_id, time_zone } = cityOf(city);
    const pickup_date = date || today(time_zone);
    const pickup_code = code.toUpperCase();
    const load = async () => {
      const orders = await listOrders({ city_id, pickup_date, state });
      const matches = orders.filter((order) => order.pickup_code.startsWith(pickup_code));
      // Customers come on the wrong day too.
      return matches.length > 0 || !code ? matches : (await orderPage({ city_id, pickup_code, state })).items;
    };
    const nextDay = withQuery("/catalog/orders", { city, date: addDays(pickup_date) });
    return [
      h("p", { class: "filter-note" }, t("Days and slots are in {zone} time.", { zone: time_zone })),
      await live(signal, load, (orders) => bySlot(view, orders, pickup_date, nextDay)),
    ];
  });
  return [header, card({}, list)];
}

/**
 * @param {View} view
 * @param {Order[]} orders
 * @param {string} date the day that is shown. An order of another day says so.
 * @param {string} nextDay the address of the next day's orders
 */
function bySlot(view, orders, date, nextDay) {
  if (orders.length === 0) {
    return empty(
      "bag",
      t("No orders"),
      t("Try another day, or clear the filters."),
      linkButton(t("See the next day"), nextDay),
    );
  }
  const heading = (/** @type {Order} */ order) =>
    order.pickup_date === date
      ? slotName(order)
      : t("Another day: {date}, {slot}", { date: order.pickup_date, slot: slotName(order) });
  const slots = [...Map.groupBy(orders, heading)].sort(([a], [b]) => a.localeCompare(b));
  return slots.map(([slot, orders]) =>
    h(
      "section",
      { class: "slot" },
      h(
        "header",
        {},
        h("h2", {}, slot),
        muted(t("To collect: {count}", { count: orders.filter(({ state }) => state === "paid").length })),
      ),
      table(orders, [
        { label: t("Pickup code"), cell: (order) => h("code", { class: "pickup-code" }, order.pickup_code) },
        { label: t("Customer"), cell: ({ customer }) => person(customer) },
        { label: t("Items"), cell: (order) => order.lines.map(line) },
        { label: t("Total"), cell: (order) => money(order.total, order.currency), kind: "number" },
        { label: t("State"), cell: (order) => badge(...orderStates[order.state]) },
        actions((order) => buttons(view, order)),
      ]),
    ),
  );
}

/** @param {Order["lines"][number]} line */
function line({ quantity, city_product_name, ...spec }) {
  return h("div", {}, `${quantity} × ${city_product_name} `, muted(specName(spec)));
}

/**
 * @param {View} view
 * @param {Order} order
 */
function buttons(view, order) {
  const code = order.pickup_code;
  const total = money(order.total, order.currency);
  const pay = () =>
    formDialog({
      title: t("Mark order {code} paid?", { code }),
      text: t("Kerb takes no payments. Do this once you have received {total}.", { total }),
      action: t("Mark paid"),
      submit: () => advanceOrder(order, "paid"),
      done: view.refresh,
    });
  const cancel = () =>
    confirmDialog({
      title: t("Cancel order {code}?", { code }),
      text:
        order.state === "paid"
          ? t("You will owe the customer {total}.", { total })
          : t("Its stock and its place in the slot are given back."),
      action: t("Cancel order"),
      submit: () => advanceOrder(order, "cancel"),
      done: view.refresh,
    });

  if (order.state !== "unpaid" && order.state !== "paid") return null;
  return [
    order.state === "unpaid"
      ? button(t("Mark paid"), pay)
      : button(t("Hand over"), () => advanceOrder(order, "collected").then(view.refresh), { kind: "primary" }),
    iconButton("close", t("Cancel order"), cancel),
  ];
}
