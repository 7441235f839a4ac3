// English is the source text, and the key into each other language's dictionary.

const storageKey = "kerb.language";

/** @type {"en" | "zh"} */
export const language = (localStorage.getItem(storageKey) ?? navigator.language).startsWith("zh") ? "zh" : "en";

/** The locale for numbers and dates: the browser's own, if it is a variety of the chosen language. */
export const locale = /^(en|zh)\b/.exec(navigator.language)?.[0] === language ? navigator.language : language;

/** @type {Map<string, string>} */
let dictionary = new Map();

/** @type {Map<string, string>} */
let problems = new Map();

export async function loadLanguage() {
  if (language === "en") return;
  const chinese = await import("../locales/zh.js");
  dictionary = chinese.texts;
  problems = chinese.problems;
  document.documentElement.lang = "zh-Hans";
}

export function switchLanguage() {
  localStorage.setItem(storageKey, language === "en" ? "zh" : "en");
  location.reload();
}

/**
 * Translates a text and fills its `{placeholders}`. Pass a literal: a test matches each one with the dictionary.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function t(text, values = {}) {
  return (dictionary.get(text) ?? text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * The translation of an API error's code or reason. English has none: the API's details are English.
 * @param {string} name
 */
export function problemText(name) {
  return problems.get(name);
}
