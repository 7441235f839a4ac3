// A product's prices as fields. Enter or leaving a field saves it; Escape puts the old price back.

import * as catalog from "../../api/catalog.js";
import { Problem } from "../../api/http.js";
import { h, replace } from "../../core/dom.js";
import { count, money } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { badge, muted } from "../../ui/blocks.js";
import { clearError, showError } from "../../ui/fields.js";
import { conflictNotice } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";

/**
 * @param {catalog.City} city
 * @param {catalog.Product} product
 */
export function priceEditor(city, product) {
  const conflict = h("div", { role: "alert" });

  // The specs share one ETag, and each save gives the next. So saves run one at a time.
  let saving = Promise.resolve();

  const rows = product.specs.map((spec) => {
    const name = [product.city_product_name, spec.spec_name].filter(Boolean).join(", ");
    const field = h("input", {
      value: spec.usual_price,
      inputmode: "decimal",
      "aria-label": t("Price of {name}", { name }),
    });
    const status = h("span", { class: "cluster" }, specStatus(city, spec));

    const save = async () => {
      const price = field.value.trim();
      if (price === field.defaultValue) return;
      try {
        const saved = await catalog.updateSpec(product, spec, { real_price: price });
        product.etag = saved.etag;
        field.defaultValue = saved.usual_price;
        if (field.value.trim() === price) field.value = saved.usual_price;
        replace(status, specStatus(city, saved));
        toast(t("{name} now costs {price}.", { name, price: money(saved.usual_price, city.currency) }));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (error.status === 412) conflict.replaceChildren(conflictNotice());
        else showError(field, error.reason);
      }
    };
    field.addEventListener("change", () => (saving = saving.then(save)));
    field.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      field.value = field.defaultValue;
      clearError(field);
    });
    return h("div", { class: "field price" }, status, field);
  });
  return [rows, conflict];
}

/**
 * @param {catalog.City} city
 * @param {catalog.Spec} spec
 */
function specStatus(city, { spec_name, real_price, usual_price, on_sale, stock }) {
  return [
    h("span", {}, spec_name),
    stock === 0 ? badge("bad", t("Sold out")) : stock !== null && muted(t("{count} in stock", { count: count(stock) })),
    !on_sale && badge("neutral", t("Off sale")),
    real_price !== usual_price && badge("violet", t("Sale: {price}", { price: money(real_price, city.currency) })),
  ];
}
