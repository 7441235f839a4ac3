// The first page. An admin sees the city and what waits for them; anyone else, how to start with the queue.

import * as catalog from "../api/catalog.js";
import * as mq from "../api/mq.js";
import { orderPage } from "../api/orders.js";
import * as staff from "../api/staff.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { t } from "../core/i18n.js";
import { today } from "../core/zones.js";
import { badge, card, cluster, empty, muted, padded, split, timeline, titled } from "../ui/blocks.js";
import { button, link, linkButton } from "../ui/buttons.js";
import { pageHeader } from "../ui/page.js";
import { cityPage, openBadge } from "./catalog/city.js";
import { watchFleet } from "./dispatch/fleet.js";
import { applyForAccess } from "./queue/apps.js";

/** Counts stop here: a figure on this page only has to say whether to go and look. */
const limit = 99;
const citiesShown = 5;

/** @param {import("../ui/page.js").View} view */
export default async function (view) {
  if (!view.user.admin) return welcome(view.user);
  const [fleet, waiting, cities] = await Promise.all([watchFleet(view.signal), waitingCard(), citiesCard()]);
  return [
    pageHeader({ title: t("Overview"), text: t("The city right now, and what needs you.") }),
    fleet.figures,
    h(
      "div",
      { class: "overview" },
      split(card({ title: t("Live map"), actions: link("/dispatch/map", t("Open the full map")) }, fleet.map), [
        waiting,
        cities,
        card({ title: t("Open rides") }, fleet.rides),
      ]),
    ),
  ];
}

async function waitingCard() {
  const [apps, drivers] = await Promise.all([
    mq.apps({ state: "pending", limit }),
    staff.users({ driver: true, driver_approved: false, limit }),
  ]);
  /** @type {(to: string, name: string, detail: string, list: import("../api/http.js").List<unknown>) => Node} */
  const row = (to, name, detail, list) =>
    h("li", {}, titled(link(to, name), detail), badge(list.items.length > 0 ? "warn" : "neutral", size(list)));
  return card(
    { title: t("Awaiting approval") },
    h(
      "ul",
      { class: "rows" },
      row("/queue/approvals", t("Applications"), t("Asking to use the queue"), apps),
      row("/dispatch/drivers", t("Drivers"), t("Asking to take rides"), drivers),
    ),
  );
}

async function citiesCard() {
  const cities = (await catalog.cities()).slice(0, citiesShown);
  const rows = cities.map(async (city) => {
    const orders = await orderPage({
      city_id: city.city_id,
      pickup_date: today(city.time_zone),
      state: "paid",
      limit,
    });
    const detail = t("Orders to collect today: {count}", { count: size(orders) });
    return h("li", {}, titled(link(cityPage(city), city.city_name), detail), openBadge(city));
  });
  return card(
    { title: t("Cities"), actions: link("/catalog/cities", t("See all")) },
    cities.length > 0
      ? h("ul", { class: "rows" }, await Promise.all(rows))
      : empty("city", t("No cities yet"), t("Add a city, then import its price list.")),
  );
}

/** @param {import("../api/http.js").List<unknown>} list */
function size({ items, next_cursor }) {
  return count(items.length) + (next_cursor ? "+" : "");
}

/** @param {import("../api/auth.js").User} user */
function welcome(user) {
  /** @type {(title: string, text: string) => import("../ui/blocks.js").Step} */
  const step = (title, text) => ({ tone: "neutral", title, detail: muted(text) });
  const steps = timeline([
    step(t("Apply for access"), t("Name your application. An admin approves it.")),
    step(t("Create a topic, or subscribe to one"), t("A topic's owner decides who may subscribe.")),
    step(t("Publish a message"), t("Send a test from the topic's page, or from your program with a key.")),
    step(t("Acknowledge it"), t("With no ACK in time, Kerb sends it again, up to three more times.")),
  ]);
  const buttons = cluster(
    button(t("Apply for access"), applyForAccess, { kind: "primary", icon: "plus" }),
    linkButton(t("Your applications"), "/queue/apps"),
  );
  return [
    pageHeader({ title: t("Welcome, {name}", { name: user.display_name || user.username }) }),
    card({ title: t("Start with the queue") }, padded(steps, buttons)),
  ];
}
