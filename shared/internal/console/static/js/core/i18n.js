// English is the source text, and the key into each other language's dictionary.

import * as chinese from "../locales/zh.js";

const storageKey = "kerb.language";

/** @type {"en" | "zh"} */
export const language = (localStorage.getItem(storageKey) ?? navigator.language).startsWith("zh") ? "zh" : "en";

/** The locale for numbers and dates: the browser's own, if it is a variety of the chosen language. */
export const locale = /^(en|zh)\b/.exec(navigator.language)?.[0] === language ? navigator.language : language;

/** @type {Record<"texts" | "problems", Map<string, string>>} */
const { texts, problems } = language === "zh" ? chinese : { texts: new Map(), problems: new Map() };

export function switchLanguage() {
  localStorage.setItem(storageKey, language === "en" ? "zh" : "en");
  location.reload();
}

/**
 * Translates a text and fills those of its `{placeholders}` that have a value.
 * Pass a literal: a test matches each one with the dictionary.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function t(text, values = {}) {
  return (texts.get(text) ?? text).replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/**
 * The translation of an API error's code or reason. English has none: the API's details are English.
 * @param {string} name
 */
export function problemText(name) {
  return problems.get(name);
}
