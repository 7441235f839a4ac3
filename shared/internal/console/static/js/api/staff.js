// /v1/auth: other people's accounts, and admin keys.

import { path } from "../core/urls.js";
import { all, call } from "./http.js";

/** @import { User } from "./auth.js" */
/** @import { List } from "./http.js" */

/** @typedef {{ id: number, name: string, scopes: string[], created_at: string }} AdminKey */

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
