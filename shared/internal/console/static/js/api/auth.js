// /v1/auth: accounts and admin keys.

import { path } from "../core/urls.js";
import { all, call } from "./http.js";

/** @import { List } from "./http.js" */

/**
 * @typedef {object} User
 * @property {number} user_id
 * @property {string} username
 * @property {string} [display_name]
 * @property {string} phone
 * @property {string} [email]
 * @property {string} [id_card] masked
 * @property {string} [vehicle]
 * @property {boolean} driver
 * @property {boolean} driver_approved
 * @property {boolean} admin
 * @property {boolean} disabled
 * @property {string} created_at
 */

/** @typedef {{ id: number, name: string, scopes: string[], created_at: string }} AdminKey */

/** @type {(account: object) => Promise<User>} */
export const register = (json) => call("POST", "/v1/auth/register", { json });

/** @type {(username: string, password: string) => Promise<{ token: string }>} */
export const login = (username, password) =>
  call("POST", "/v1/auth/login", { json: { username, password, role: "console" } });

/** @type {() => Promise<void>} */
export const logout = () => call("POST", "/v1/auth/logout");

/** @type {() => Promise<User>} */
export const me = () => call("GET", "/v1/auth/me");

/** @type {(change: Partial<User>) => Promise<User>} */
export const updateMe = (json) => call("PATCH", "/v1/auth/me", { json });

/** @type {() => Promise<void>} */
export const deleteMe = () => call("DELETE", "/v1/auth/me");

/** @type {(change: { old_password: string, new_password: string }) => Promise<void>} */
export const changePassword = (json) => call("POST", "/v1/auth/password", { json });

/** @type {(query: import("../core/urls.js").Query) => Promise<List<User>>} */
export const users = (query) => call("GET", "/v1/auth/users", { query });

/** @type {(user: User, change: Partial<User> & { password?: string }) => Promise<User>} */
export const updateUser = (user, json) => call("PATCH", path`/v1/auth/users/${user.user_id}`, { json });

/** @type {() => Promise<AdminKey[]>} */
export const keys = () => all("/v1/auth/keys");

/** @type {(key: { name: string, scopes: string[] }) => Promise<AdminKey & { key: string }>} */
export const createKey = (json) => call("POST", "/v1/auth/keys", { json });

/** @type {(key: AdminKey) => Promise<void>} */
export const deleteKey = (key) => call("DELETE", path`/v1/auth/keys/${key.id}`);
