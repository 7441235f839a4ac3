// /v1/dispatch: the fleet, rides and service areas.

import { path } from "../core/urls.js";
import { all, call } from "./http.js";

/** @typedef {{ lat: number, lon: number }} Point */
/** @typedef {Point & { address?: string }} Place */
/** @typedef {"searching" | "offered" | "accepted" | "started" | "finished" | "cancelled" | "no_driver"} RideState */
/** @typedef {"ready" | "catching" | "driving" | "error"} DriverStatus */
/** @typedef {{ user_id?: number, name: string, vehicle?: string, rating?: number, phone?: string, location?: Point }} Party */
/** @typedef {{ stars: number, comment?: string }} Rating */

/**
 * @typedef {object} Ride
 * @property {string} ride_id
 * @property {RideState} state
 * @property {Place} pickup
 * @property {Place} dropoff
 * @property {Party | null} driver
 * @property {Party | null} passenger
 * @property {string} estimated_fare
 * @property {string | null} fare
 * @property {string} currency
 * @property {number | null} distance_m
 * @property {number | null} duration_seconds
 * @property {string} requested_at
 * @property {string | null} accepted_at
 * @property {string | null} started_at
 * @property {string | null} ended_at
 * @property {"passenger" | "driver" | "admin" | null} cancelled_by
 * @property {string} [cancel_reason]
 * @property {string | null} [area]
 * @property {string} [time_zone] its area's
 * @property {string | null} [attention] why staff should look at it
 * @property {{ for_driver?: Rating, for_passenger?: Rating }} [ratings]
 */

/**
 * @typedef {object} Overview
 * @property {(Point & { driver_id: number, name: string, status: DriverStatus, ride_id?: string })[]} drivers
 * @property {(Point & { ride_id: string, waited_seconds: number })[]} waiting
 * @property {(Pick<Ride, "ride_id" | "state" | "pickup" | "dropoff" | "requested_at" | "attention"> & { driver_id: number | null })[]} rides
 * @property {boolean} truncated
 */

/** @typedef {{ base: string, per_km: string, per_minute: string, minimum: string }} Tariff */
/** @typedef {{ name: string, center: Point, radius_m: number, currency: string, tariff: Tariff, time_zone?: string, etag?: string }} Area */
/** @typedef {{ cell_m: number, minutes: number, items: (Point & { requests: number })[] }} Demand */

/** @type {() => Promise<Overview>} */
export const overview = () => call("GET", "/v1/dispatch/overview");

/** @type {() => Promise<Demand>} */
export const demand = () => call("GET", "/v1/dispatch/demand");

/** @type {(query: import("../core/urls.js").Query) => Promise<import("./http.js").List<Ride>>} */
export const rides = (query) => call("GET", "/v1/dispatch/rides", { query });

/** @type {(id: string) => Promise<Ride>} */
export const ride = (id) => call("GET", path`/v1/dispatch/rides/${id}`);

/** @type {(id: string, reason?: string) => Promise<void>} */
export const cancelRide = (id, reason) => call("POST", path`/v1/dispatch/rides/${id}/cancel`, { json: { reason } });

/** @type {() => Promise<Area[]>} */
export const areas = () => all("/v1/dispatch/areas");

/**
 * Replaces the area that has this `etag` or, given none, adds one.
 * @type {(area: Area) => Promise<Area>}
 */
export const saveArea = ({ name, etag, ...json }) =>
  call("PUT", path`/v1/dispatch/areas/${name}`, { json, ifMatch: etag, createOnly: !etag });

/** @type {(area: Area) => Promise<void>} */
export const deleteArea = ({ name, etag }) => call("DELETE", path`/v1/dispatch/areas/${name}`, { ifMatch: etag });
