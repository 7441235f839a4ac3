// One ride: its steps, its parties and its fare.

import * as dispatch from "../../api/dispatch.js";
import { h } from "../../core/dom.js";
import { replace } from "../../core/redraw.js";
import { distance, duration, exactMoment, money } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { CityMap, legend } from "../../map/map.js";
import { card, facts, muted, padded, split, timeline, titled } from "../../ui/blocks.js";
import { button } from "../../ui/buttons.js";
import { confirmDialog } from "../../ui/dialog.js";
import { input } from "../../ui/fields.js";
import { watch } from "../../ui/live.js";
import { pageHeader } from "../../ui/page.js";
import { person, personPage } from "../../ui/person.js";
import { placeName, rideBadge, rideName, rideStates, route } from "./labels.js";

/** @import { View } from "../../ui/page.js" */

const cancellers = {
  passenger: t("Cancelled by the passenger"),
  driver: t("Cancelled by the driver"),
  admin: t("Cancelled by an admin"),
};

/** @param {View} view */
export default async function (view) {
  const map = new CityMap();
  const header = h("div");
  const details = h("div", { class: "contents" });
  await watch(
    view.signal,
    () => dispatch.ride(view.params.ride),
    (ride) => {
      map.show(scene(ride));
      replace(header, heading(view, ride));
      replace(
        details,
        card({ title: t("Steps") }, padded(steps(ride))),
        card({ title: t("Details") }, padded(summary(ride))),
      );
    },
  );
  const key = legend(
    ["rider", "warn", t("Pickup")],
    ["stop", "violet", t("Drop-off")],
    ["driver", "info", t("Driver")],
  );
  return [header, split(card({}, map.element, key), details)];
}

/**
 * @param {View} view
 * @param {dispatch.Ride} ride
 */
function heading(view, ride) {
  const cancel = () =>
    confirmDialog({
      title: t("Cancel this ride?"),
      text: t("It ends for both parties, with no fare."),
      fields: input("reason", t("Reason"), { optional: true }),
      action: t("Cancel ride"),
      submit: (values) => dispatch.cancelRide(ride.ride_id, values.optional("reason")),
      done: view.refresh,
    });
  return pageHeader({
    title: rideName(ride),
    breadcrumbs: [[t("Rides"), "/dispatch/rides"]],
    badges: rideBadge(ride),
    text: route(ride),
    actions: !ride.ended_at && button(t("Cancel ride"), cancel, { kind: "danger" }),
  });
}

/**
 * @param {dispatch.Ride} ride
 * @returns {import("../../map/map.js").Scene}
 */
function scene({ pickup, dropoff, driver }) {
  /** @type {import("../../map/map.js").Marker[]} */
  const markers = [
    { id: "pickup", at: pickup, shape: "rider", tone: "warn", label: placeName(pickup) },
    { id: "dropoff", at: dropoff, shape: "stop", tone: "violet", label: placeName(dropoff) },
  ];
  if (driver?.location)
    markers.push({
      id: "driver",
      at: driver.location,
      shape: "driver",
      tone: "info",
      label: driver.name,
      to: driver.user_id ? personPage(driver.user_id) : undefined,
    });
  return { markers, lines: [{ id: "ride", from: pickup, to: dropoff, tone: "violet" }] };
}

/** @param {dispatch.Ride} ride */
function steps(ride) {
  const [endTone, ending] = rideStates[ride.state];
  /** @type {(import("../../ui/blocks.js").Step & { at: string | null })[]} */
  const all = [
    { at: ride.requested_at, tone: "warn", title: t("Requested") },
    { at: ride.accepted_at, tone: "info", title: t("Accepted") },
    { at: ride.started_at, tone: "violet", title: t("Picked up") },
    {
      at: ride.ended_at,
      tone: endTone,
      title: (ride.cancelled_by && cancellers[ride.cancelled_by]) || ending,
      detail: ride.cancel_reason && muted(ride.cancel_reason),
    },
  ];
  return timeline(all.flatMap(({ at, ...step }) => (at ? [{ ...step, time: exactMoment(at, ride.time_zone) }] : [])));
}

/** @param {dispatch.Ride} ride */
function summary({ passenger, driver, fare, estimated_fare, currency, distance_m, duration_seconds, ratings }) {
  const rating = (/** @type {dispatch.Rating | undefined} */ given) =>
    given && titled(`★ ${given.stars}`, given.comment);
  return facts(
    [t("Passenger"), passenger && person(passenger)],
    [t("Driver"), driver && person(driver, driver.vehicle)],
    [t("Distance"), distance_m ? distance(distance_m) : null],
    [t("Duration"), duration_seconds ? duration(duration_seconds) : null],
    [t("Estimated fare"), money(estimated_fare, currency)],
    [t("Fare"), fare && h("strong", {}, money(fare, currency))],
    [t("Driver's rating"), rating(ratings?.for_driver)],
    [t("Passenger's rating"), rating(ratings?.for_passenger)],
  );
}
