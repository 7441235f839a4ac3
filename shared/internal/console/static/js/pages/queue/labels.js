// Labels and colours for the queue's states.

import { t } from "../../core/i18n.js";
import { badge } from "../../ui/blocks.js";

/** @import { Consent, Result, Subscription } from "../../api/mq.js" */
/** @import { Tone } from "../../ui/blocks.js" */

export const nameHint = t("Up to 64 of a-z, 0-9, dots, dashes and underscores. Start with a letter or a digit.");

export const modes = {
  push: { name: t("Push"), hint: t("Kerb posts to your URL. Your program then sends an ACK.") },
  webhook: { name: t("Webhook"), hint: t("Kerb posts to your URL. A 2xx reply is the ACK.") },
  pull: { name: t("Pull"), hint: t("Your program asks for messages, then sends an ACK.") },
};

export const deadReasons = {
  ack_timeout: t("No ACK came in time."),
  nacked: t("The consumer refused it."),
  send_failed: t("The last send failed."),
  endpoint_down: t("The endpoint was down."),
};

export const heldReasons = {
  endpoint_down: t("The endpoint seems to be down, so the backlog is held. Kerb resumes when a probe gets through."),
  retry_after: t("The endpoint asked Kerb to wait."),
  endpoint_gone: t("The endpoint answered 410 Gone, so the subscription is paused."),
};

/** @type {Record<Consent, [Tone, string]>} */
const consents = {
  pending: ["warn", t("Awaiting approval")],
  approved: ["good", t("Approved")],
  rejected: ["bad", t("Rejected")],
};

/** @type {Record<Result["state"], [Tone, string]>} */
export const resultStates = {
  pending: ["info", t("Pending")],
  acked: ["good", t("Acknowledged")],
  dead: ["bad", t("Dead")],
};

/** @param {{ state: Consent }} item */
export function consentBadge({ state }) {
  return badge(...consents[state]);
}

/** @param {Result} result */
export function resultBadge({ state }) {
  return badge(...resultStates[state]);
}

/** @param {Subscription} subscription */
export function subscriptionBadge(subscription) {
  if (subscription.state !== "approved") return consentBadge(subscription);
  if (subscription.paused) return badge("neutral", t("Paused"));
  return subscription.held_reason ? badge("warn", t("Held")) : badge("good", t("Active"));
}

/** @param {{ open: boolean }} topic */
export function accessBadge({ open }) {
  return open ? badge("info", t("Open to all")) : badge("neutral", t("By consent"));
}
