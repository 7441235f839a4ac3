// Labels and colours for dispatch's states. A ride and its driver share a colour.

import { t } from "../../core/i18n.js";
import { path } from "../../core/urls.js";
import { badge } from "../../ui/blocks.js";

/** @import { DriverStatus, Place, RideState } from "../../api/dispatch.js" */
/** @import { Tone } from "../../ui/blocks.js" */

/** @type {Record<RideState, [Tone, string]>} */
export const rideStates = {
  searching: ["warn", t("Searching")],
  offered: ["warn", t("Offered")],
  accepted: ["info", t("Accepted")],
  started: ["violet", t("Under way")],
  finished: ["good", t("Finished")],
  cancelled: ["neutral", t("Cancelled")],
  no_driver: ["bad", t("No driver")],
};

/** @type {Record<DriverStatus, [Tone, string]>} */
export const driverStatuses = {
  ready: ["good", t("Ready")],
  catching: ["info", t("Going to pick up")],
  driving: ["violet", t("With a passenger")],
  error: ["bad", t("Fault or silent")],
};

/** @param {{ state: RideState }} ride */
export function rideBadge({ state }) {
  return badge(...rideStates[state]);
}

/** @param {Place} place */
export function placeName({ address, lat, lon }) {
  return address || `${lat.toFixed(4)}, ${lon.toFixed(4)}`;
}

/** @param {{ ride_id: string }} ride */
export function ridePage({ ride_id }) {
  return path`/dispatch/rides/${ride_id}`;
}

/** @param {{ ride_id: string }} ride */
export function rideName({ ride_id }) {
  return t("Ride {id}", { id: ride_id });
}

/** @param {{ pickup: Place, dropoff: Place }} ride */
export function route({ pickup, dropoff }) {
  return `${placeName(pickup)} → ${placeName(dropoff)}`;
}
