// Numbers, money and times as the reader's language writes them.

import { locale } from "./i18n.js";

const counts = new Intl.NumberFormat(locale);
const moments = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const exactMoments = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium" });
const clockTimes = new Intl.DateTimeFormat(locale, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

/** @param {number} value */
export function count(value) {
  return counts.format(value);
}

/**
 * Formats the API's decimal string digit for digit: it never passes through a float.
 * @param {string} amount
 * @param {string} currency
 */
export function money(amount, currency) {
  const digits = amount.split(".")[1]?.length ?? 0;
  return new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  }).format(/** @type {`${number}`} */ (amount));
}

/** @param {string} time */
export function moment(time) {
  return moments.format(new Date(time));
}

/** @param {string} time */
export function exactMoment(time) {
  return exactMoments.format(new Date(time));
}

/** @param {string} time */
export function clockTime(time) {
  return clockTimes.format(new Date(time));
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds > 0 && seconds < 1) return measure(seconds * 1000, "millisecond");
  if (seconds < 120) return measure(seconds, "second");
  if (seconds < 2 * 3600) return measure(seconds / 60, "minute");
  if (seconds < 48 * 3600) return measure(seconds / 3600, "hour");
  return measure(seconds / 86400, "day");
}

/** @param {number} metres */
export function distance(metres) {
  return metres < 1000 ? measure(metres, "meter") : measure(metres / 1000, "kilometer", 1);
}

/** @param {number} bytes */
export function fileSize(bytes) {
  return bytes < 1e6 ? measure(Math.max(bytes / 1e3, 0.1), "kilobyte", 1) : measure(bytes / 1e6, "megabyte", 1);
}

/**
 * The calendar date in a time zone, as `2026-12-25`.
 * @param {string} timeZone
 */
export function today(timeZone) {
  return new Date().toLocaleDateString("sv", { timeZone });
}

/** @param {string} date as `2026-12-25` */
export function dayAfter(date) {
  return new Date(Date.parse(date) + 86_400_000).toLocaleDateString("sv", { timeZone: "UTC" });
}

/**
 * A time as a `datetime-local` input wants it: in the browser's zone, with no zone named.
 * @param {string | Date | null | undefined} time
 */
export function inputTime(time) {
  return time ? new Date(time).toLocaleString("sv").slice(0, 16).replace(" ", "T") : "";
}

/**
 * @param {number} value
 * @param {string} unit
 */
function measure(value, unit, maximumFractionDigits = 0) {
  return new Intl.NumberFormat(locale, { style: "unit", unit, maximumFractionDigits }).format(value);
}
