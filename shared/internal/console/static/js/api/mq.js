// /v1/mq: applications, topics, subscriptions and messages.

import { path } from "../core/urls.js";
import { all, call } from "./http.js";

/** @import { Query } from "../core/urls.js" */
/** @import { List } from "./http.js" */

/** @typedef {"pending" | "approved" | "rejected"} Consent */
/** @typedef {"approve" | "reject"} Decision */
/** @typedef {"push" | "webhook" | "pull"} Mode */
/** @typedef {{ app_id: string, name: string }} Named a topic or a subscription */

/** @typedef {{ app_id: string, state: Consent, owner_id?: number, owner_name?: string, created_at: string }} App */
/** @typedef {{ id: number, name: string, hint: string, created_at: string }} Key */
/** @typedef {Named & { topic: string, open: boolean, retention_hours: number, created_at: string }} Topic */
/** @typedef {Named & { mode: Mode, state: Consent, created_at: string }} Subscriber */

/**
 * @typedef {object} SubscriptionDetails
 * @property {string} topic as `app/topic`
 * @property {string} [url]
 * @property {number} ack_timeout_seconds
 * @property {number} max_redeliveries
 * @property {number[]} retry_delays_seconds
 * @property {number} max_concurrency
 * @property {Record<string, string[]>} [filter]
 * @property {boolean} paused
 * @property {{ pending: number, acked: number, dead: number, oldest_pending_seconds: number | null }} counts
 * @property {"endpoint_down" | "retry_after" | "endpoint_gone" | null} held_reason
 * @property {string | null} held_until
 */

/** @typedef {Subscriber & SubscriptionDetails} Subscription */
/** @typedef {{ at: string, status: number, duration_ms: number, excerpt: string, error?: string }} Attempt */

/**
 * What became of one message in one subscription.
 * @typedef {object} Result
 * @property {string} message_id
 * @property {"pending" | "acked" | "dead" } state
 * @property {number} consume_count
 * @property {"ack_timeout" | "nacked" | "send_failed" | "endpoint_down" | null} dead_reason
 * @property {Attempt[]} [attempts]
 * @property {string} published_at
 * @property {string | null} acked_at
 * @property {string | null} due_at
 */

/**
 * @typedef {object} Content
 * @property {string} message_id
 * @property {string} [content]
 * @property {string} [content_base64]
 * @property {string} content_type
 * @property {Record<string, string>} [attributes]
 * @property {string} [ordering_key]
 * @property {string} published_at
 */

/** @typedef {Content & { subscriptions: (Named & Result)[] }} Message */
/** @typedef {Content & { attempt: number, receipt: string }} Pulled */
/** @typedef {{ at: string, published: number, acked: number, failed_sends: number, dead: number, pending: number }} Bucket */

/** The application under which Kerb publishes its own events. */
export const builtInApp = "kerb";

/** @type {(app: string) => string} */
export const appPath = (app) => path`/v1/mq/apps/${app}`;

/** @type {(topic: Named) => string} */
export const topicPath = ({ app_id, name }) => appPath(app_id) + path`/topics/${name}`;

/** @type {(subscription: Named) => string} */
export const subscriptionPath = ({ app_id, name }) => appPath(app_id) + path`/subscriptions/${name}`;

/** @type {(query: Query) => Promise<List<App>>} */
export const apps = (query) => call("GET", "/v1/mq/apps", { query });

/** @type {(app: string) => Promise<App>} */
export const app = (id) => call("GET", appPath(id));

/** @type {(app: string) => Promise<App>} */
export const apply = (app_id) => call("POST", "/v1/mq/apps", { json: { app_id } });

/** @type {(app: string, decision: Decision) => Promise<void>} */
export const decideApp = (app, decision) => call("POST", `${appPath(app)}/${decision}`);

/** @type {(app: string) => Promise<void>} */
export const deleteApp = (app) => call("DELETE", appPath(app));

/** @type {(app: string) => Promise<Key[]>} */
export const keys = (app) => all(`${appPath(app)}/keys`);

/** @type {(app: string, name?: string) => Promise<Key & { key: string }>} */
export const createKey = (app, name) => call("POST", `${appPath(app)}/keys`, { json: { name } });

/** @type {(app: string, key: Key) => Promise<void>} */
export const deleteKey = (app, key) => call("DELETE", appPath(app) + path`/keys/${key.id}`);

/** @type {(query: Query) => Promise<List<Topic>>} */
export const directory = (query) => call("GET", "/v1/mq/topics", { query });

/** @type {(app: string) => Promise<Topic[]>} */
export const topics = (app) => all(`${appPath(app)}/topics`);

/** @type {(topic: Named) => Promise<Topic>} */
export const topic = (named) => call("GET", topicPath(named));

/** @type {(app: string, topic: Partial<Topic>) => Promise<Topic>} */
export const createTopic = (app, json) => call("POST", `${appPath(app)}/topics`, { json });

/** @type {(topic: Named, change: Partial<Topic>) => Promise<Topic>} */
export const updateTopic = (topic, json) => call("PATCH", topicPath(topic), { json });

/** @type {(topic: Named) => Promise<void>} */
export const deleteTopic = (topic) => call("DELETE", topicPath(topic));

/** @type {(topic: Named, message: Partial<Content>) => Promise<{ message_ids: string[] }>} */
export const publish = (topic, message) =>
  call("POST", `${topicPath(topic)}/messages`, { json: { messages: [message] } });

/** @type {(topic: Named, query: Query) => Promise<List<Message>>} */
export const messages = (topic, query) => call("GET", `${topicPath(topic)}/messages`, { query });

/** @type {(topic: Named, id: string) => Promise<Message>} */
export const message = (topic, id) => call("GET", topicPath(topic) + path`/messages/${id}`);

/** @type {(topic: Named) => Promise<Subscriber[]>} */
export const subscribers = (topic) => all(`${topicPath(topic)}/subscribers`);

/** @type {(topic: Named, subscriber: Named, decision: Decision) => Promise<void>} */
export const decideSubscriber = (topic, { app_id, name }, decision) =>
  call("POST", topicPath(topic) + path`/subscribers/${app_id}/${name}/${decision}`);

/** @type {(app: string) => Promise<Subscription[]>} */
export const subscriptions = (app) => all(`${appPath(app)}/subscriptions`);

/** @type {(subscription: Named) => Promise<Subscription>} */
export const subscription = (named) => call("GET", subscriptionPath(named));

/** @type {(app: string, subscription: Partial<Subscription>) => Promise<Subscription & { secret: string }>} */
export const subscribe = (app, json) => call("POST", `${appPath(app)}/subscriptions`, { json });

/** @type {(subscription: Named, change: Partial<Subscription>) => Promise<Subscription>} */
export const updateSubscription = (named, json) => call("PATCH", subscriptionPath(named), { json });

/** @type {(subscription: Named) => Promise<void>} */
export const unsubscribe = (named) => call("DELETE", subscriptionPath(named));

/** @type {(subscription: Named) => Promise<{ secret: string }>} */
export const rotateSecret = (named) => call("POST", `${subscriptionPath(named)}/rotate-secret`);

/** @type {(subscription: Named, minutes: number) => Promise<List<Bucket>>} */
export const activity = (named, minutes) => call("GET", `${subscriptionPath(named)}/activity`, { query: { minutes } });

/** @type {(subscription: Named, query: Query) => Promise<List<Result>>} */
export const results = (named, query) => call("GET", `${subscriptionPath(named)}/results`, { query });

/** @type {(subscription: Named, id: string) => Promise<Message>} */
export const received = (named, id) => call("GET", subscriptionPath(named) + path`/messages/${id}`);

/** @type {(subscription: Named) => Promise<{ messages: Pulled[] }>} */
export const pullOne = (named) => call("POST", `${subscriptionPath(named)}/pull`, { json: { max: 1 } });

/** @type {(subscription: Named, answer: "ack" | "nack", receipt: string) => Promise<void>} */
export const answer = (named, answer, receipt) =>
  call("POST", `${subscriptionPath(named)}/${answer}`, { json: { receipts: [receipt] } });

/**
 * With no ids, these two take every dead letter.
 * @type {(subscription: Named, ids?: string[]) => Promise<{ count: number }>}
 */
export const replay = (named, message_ids) =>
  call("POST", `${subscriptionPath(named)}/replay`, { json: { message_ids } });

/** @type {typeof replay} */
export const discard = (named, message_ids) =>
  call("POST", `${subscriptionPath(named)}/discard`, { json: { message_ids } });
