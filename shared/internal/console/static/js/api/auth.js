// /v1/auth: logging in, and the user's own account.

import { call } from "./http.js";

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
