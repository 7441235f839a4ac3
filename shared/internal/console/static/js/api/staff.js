// /v1/auth: other people's accounts, and admin keys.

import { path } from "../core/urls.js";
import { all, call } from "./http.js";

/** @import { List } from "./http.js" */

/** @typedef {import("./auth.js").User & { etag?: string }} User an account as staff see it */

/**
 * @typedef {object} AdminKey
 * @property {number} id
 * @property {string} name
 * @property {string[]} scopes
 * @property {{ user_id: number, username: string }} [maker]
 * @property {"maker_not_admin" | "maker_disabled" | null} [inactive_reason]
 * @property {string} created_at
 */

/** @type {(query: import("../core/urls.js").Query) => Promise<List<User>>} */
export const users = (query) => call("GET", "/v1/auth/users", { query });

/** @type {(id: number | string) => Promise<User>} */
export const user = (id) => call("GET", path`/v1/auth/users/${id}`);

/** @type {(user: User, change: Partial<User> & { password?: string }) => Promise<User>} */
export const updateUser = (user, json) =>
  call("PATCH", path`/v1/auth/users/${user.user_id}`, { json, ifMatch: user.etag });

/** @type {() => Promise<AdminKey[]>} */
export const keys = () => all("/v1/auth/keys");

/** @type {(key: { name: string, scopes: string[] }) => Promise<AdminKey & { key?: string }>} */
export const createKey = (json) => call("POST", "/v1/auth/keys", { json });

/** @type {(key: AdminKey) => Promise<void>} */
export const deleteKey = (key) => call("DELETE", path`/v1/auth/keys/${key.id}`);
