// /v1/catalog: pickup orders.

import { path } from "../core/urls.js";
import { all, call } from "./http.js";

/** @import { Query } from "../core/urls.js" */
/** @import { List } from "./http.js" */

/**
 * @typedef {object} Order
 * @property {number} order_id
 * @property {"unpaid" | "paid" | "collected" | "cancelled" | "expired"} state
 * @property {{ city_product_name: string, spec_name: string, quantity: number }[]} lines
 * @property {string} total
 * @property {string} currency
 * @property {number} city_id
 * @property {string} pickup_date
 * @property {string} begin_time
 * @property {string} end_time
 * @property {string} pickup_code
 * @property {{ user_id?: number, name: string, phone: string }} customer
 * @property {string} etag
 */

/** @type {(query: Query) => Promise<Order[]>} */
export const listOrders = (query) => all("/v1/catalog/orders", query);

/** @type {(query: Query) => Promise<List<Order>>} */
export const orderPage = (query) => call("GET", "/v1/catalog/orders", { query });

/** @type {(order: Order, step: "paid" | "collected" | "cancel") => Promise<Order>} */
export const advanceOrder = ({ order_id, etag }, step) =>
  call("POST", path`/v1/catalog/orders/${order_id}/${step}`, { ifMatch: etag });
