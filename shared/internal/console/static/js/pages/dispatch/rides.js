// All rides, newest first.

import * as dispatch from "../../api/dispatch.js";
import { dayAfter, moment, money } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { card, empty, muted, titled } from "../../ui/blocks.js";
import { link } from "../../ui/buttons.js";
import { dateFilter, filtered, stateFilter } from "../../ui/filters.js";
import { pageHeader } from "../../ui/page.js";
import { pagedTable } from "../../ui/table.js";
import { rideBadge, rideName, ridePage, rideStates, route } from "./labels.js";

/** @param {import("../../ui/page.js").View} view */
export default async function (view) {
  const controls = [stateFilter(view, rideStates), dateFilter(view, "date", t("Day"))];
  const list = await filtered(view, controls, ({ state, date }, signal) =>
    pagedTable({
      load: (cursor) => dispatch.rides({ state, ...day(date), limit: 50, cursor }),
      liveUntil: signal,
      columns: [
        {
          label: t("Ride"),
          cell: (ride) => titled(link(ridePage(ride), rideName(ride)), route(ride)),
        },
        { label: t("State"), cell: rideBadge },
        { label: t("Passenger"), cell: (ride) => ride.passenger?.name },
        { label: t("Driver"), cell: (ride) => ride.driver?.name ?? muted("–") },
        { label: t("Requested"), cell: (ride) => muted(moment(ride.requested_at)) },
        {
          label: t("Fare"),
          cell: (ride) => (ride.fare ? money(ride.fare, ride.currency) : muted("–")),
          kind: "number",
        },
      ],
      empty:
        state || date
          ? empty("search", t("No ride matches"), t("Try another state or day."))
          : empty("route", t("No rides yet"), t("A ride appears here when a passenger asks for one.")),
    }),
  );
  return [pageHeader({ title: t("Rides"), text: t("Every ride, newest first.") }), card({}, list)];
}

/**
 * The start and end of a calendar day in the browser's time zone; nulls for no date.
 * @param {string} date
 */
function day(date) {
  return { from: new Date(`${date}T00:00`).toJSON(), to: new Date(`${dayAfter(date)}T00:00`).toJSON() };
}
