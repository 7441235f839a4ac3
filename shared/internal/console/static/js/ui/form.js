// Submits fields, and shows each error beside the field that it names.

import { Problem } from "../api/http.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { revisit } from "../core/router.js";
import { notice } from "./blocks.js";
import { button } from "./buttons.js";
import { clearError, showError } from "./fields.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Control } from "./fields.js" */

/**
 * @typedef {object} FormOptions
 * @property {Child} [fields]
 * @property {string} action the submit button's label
 * @property {(values: Values) => Promise<unknown>} submit
 * @property {boolean} [danger]
 * @property {Child} [secondary] a button to stand beside the submit button
 */

/** What was entered in a form. */
export class Values {
  /** @param {HTMLFormElement} element */
  constructor(element) {
    this.data = new FormData(element);
  }

  /**
   * The text exactly as typed: for passwords and message bodies.
   * @param {string} name
   */
  raw(name) {
    return String(this.data.get(name) ?? "");
  }

  /** @param {string} name */
  text(name) {
    return this.raw(name).trim();
  }

  /** @param {string} name */
  optional(name) {
    return this.text(name) || undefined;
  }

  /** @param {string} name */
  number(name) {
    return this.text(name) === "" ? undefined : Number(this.text(name));
  }

  /** @param {string} name */
  checked(name) {
    return this.data.has(name);
  }

  /** @param {string} name */
  all(name) {
    return this.data.getAll(name).map((value) => String(value).trim());
  }

  /** @param {string} name */
  lines(name) {
    const lines = this.raw(name).split("\n");
    return lines.map((line) => line.trim()).filter(Boolean);
  }

  /** @param {string} name */
  json(name) {
    try {
      return JSON.parse(this.text(name) || "null") ?? undefined;
    } catch {
      throw invalid(name, t("This isn't valid JSON."));
    }
  }

  /**
   * A `datetime-local` input's value, in UTC.
   * @param {string} name
   */
  time(name) {
    return this.text(name) === "" ? undefined : new Date(this.text(name)).toISOString();
  }
}

/**
 * A validation error found in the browser. It is shown in the same way as the API's.
 * @param {string} field
 * @param {string} detail
 */
export function invalid(field, detail) {
  return new Problem(422, { field, detail });
}

/** @param {FormOptions} options */
export function form({ fields, action, submit, danger, secondary }) {
  const general = h("div", { role: "alert" });
  const submitButton = h("button", { class: `button ${danger ? "destructive" : "primary"}` }, action);
  const element = h(
    "form",
    { class: "fields", novalidate: true },
    fields,
    general,
    h("div", { class: "form-actions" }, secondary, submitButton),
  );

  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submitButton.ariaBusy) return;
    const controls = /** @type {Control[]} */ ([...element.querySelectorAll("input, select, textarea")]);
    controls.forEach(clearError);
    general.replaceChildren();

    const invalidControls = controls.filter((control) => control.willValidate && !control.validity.valid);
    invalidControls.forEach((control) => showError(control, validationMessage(control)));
    submitButton.ariaBusy = "true";
    try {
      if (invalidControls.length === 0) await submit(new Values(element));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const control = controlFor(error.field, controls);
      if (error.status === 412) general.append(conflictNotice());
      else if (control) showError(control, error.reason);
      else general.append(notice("bad", error.message));
    } finally {
      submitButton.ariaBusy = null;
    }
    controls.find((control) => control.ariaInvalid)?.focus();
  });
  return element;
}

/** The notice for a write that failed its If-Match check. */
export function conflictNotice() {
  const text = t("Someone else changed this in the meantime, so your change was not saved.");
  return notice("warn", text, button(t("Load their version"), revisit));
}

/**
 * Finds the control named by a path such as `specs[0].real_price`: by the whole path, else by one
 * of its names, else as the first part of it (`center` finds `center.lat`).
 * @param {string} field
 * @param {Control[]} controls
 */
function controlFor(field, controls) {
  const names = field.replace(/\[\d+\]/g, "").split(".");
  return (
    controls.find(({ name }) => name === field) ??
    controls.find(({ name }) => names.includes(name)) ??
    controls.find(({ name }) => name.startsWith(`${field}.`))
  );
}

/**
 * The browser's own messages are in the browser's language, which may not be the console's.
 * @param {Control} control
 */
function validationMessage(control) {
  const { valueMissing, badInput, rangeUnderflow, rangeOverflow, stepMismatch } = control.validity;
  if (valueMissing && !badInput) return t("Fill this in.");
  if (rangeUnderflow) return t("Enter {min} or more.", { min: String(control.getAttribute("min")) });
  if (rangeOverflow) return t("Enter {max} or less.", { max: String(control.getAttribute("max")) });
  if (stepMismatch) return t("Enter a whole number.");
  return t("This isn't in the right format.");
}
