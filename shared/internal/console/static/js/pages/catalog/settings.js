// A city's details, its config and its pickup slots.

import * as catalog from "../../api/catalog.js";
import { t } from "../../core/i18n.js";
import { go } from "../../core/router.js";
import { card, empty, muted, padded, split } from "../../ui/blocks.js";
import { button } from "../../ui/buttons.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";
import { input, row, timeZone } from "../../ui/fields.js";
import { form, invalid } from "../../ui/form.js";
import { actions, editAndDelete, table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { openField } from "./cities.js";
import { cityHeader, findCity } from "./city.js";
import { configCard } from "./config.js";

/** @import { View } from "../../ui/page.js" */

/** @param {View} view */
export default async function (view) {
  const city = await findCity(view);
  const lists = await Promise.all([slotsCard(view, city), configCard(view, city)]);
  return [cityHeader(city), split(lists, card({ title: t("City") }, padded(detailsForm(view, city))))];
}

/**
 * @param {View} view
 * @param {catalog.City} city
 */
function detailsForm(view, city) {
  return form({
    fields: [
      input("city_name", t("Name"), { value: city.city_name }),
      timeZone("time_zone", city.time_zone),
      input("city_order", t("Place in the list of cities"), { type: "number", value: city.city_order }),
      openField(city.open),
    ],
    action: t("Save"),
    secondary: button(t("Delete city"), () => remove(city), { kind: "danger" }),
    submit: async (values) => {
      const change = values.changes((values) => ({
        city_name: values.text("city_name"),
        time_zone: values.text("time_zone"),
        city_order: values.number("city_order"),
        open: values.checked("open"),
      }));
      await catalog.updateCity(city, change);
      toast(t("Saved."));
      await view.refresh();
    },
  });
}

/** @param {catalog.City} city */
function remove(city) {
  confirmDialog({
    title: t("Delete {name}?", { name: city.city_name }),
    text: t("Its whole catalog goes with it. To hide it for a while, close it instead."),
    fields: input("confirmation", t("Type the city's name to confirm")),
    action: t("Delete city"),
    submit: (values) => {
      if (values.text("confirmation") !== city.city_name)
        throw invalid("confirmation", t("That isn't this city's name."));
      return catalog.deleteCity(city);
    },
    done: () => go("/catalog/cities"),
  });
}

/**
 * @param {View} view
 * @param {catalog.City} city
 */
async function slotsCard(view, city) {
  const { value, etag } = await catalog.slots(city);
  const without = (/** @type {catalog.Slot | undefined} */ slot) => value.items.filter((other) => other !== slot);

  /** @param {catalog.Slot} [slot] none for a new one */
  const edit = (slot) =>
    formDialog({
      title: slot ? t("Edit {name}", { name: slotName(slot) }) : t("Add slot"),
      fields: [
        row(
          input("begin_time", t("From"), { value: slot?.begin_time, placeholder: "08:00" }),
          input("end_time", t("Until"), { value: slot?.end_time, placeholder: "10:00" }),
        ),
        input("capacity", t("Orders a day"), {
          type: "number",
          min: 0,
          value: slot?.capacity,
          optional: true,
          hint: t("Leave it empty for no limit."),
        }),
      ],
      action: t("Save"),
      submit: (values) => {
        const edited = {
          begin_time: values.text("begin_time"),
          end_time: values.text("end_time"),
          capacity: values.number("capacity"),
        };
        return catalog.saveSlots(city, [...without(slot), edited], etag);
      },
      done: view.refresh,
    });

  /** @param {catalog.Slot} slot */
  const drop = (slot) =>
    confirmDialog({
      title: t("Delete {name}?", { name: slotName(slot) }),
      text: t("Shoppers can no longer choose it. Orders already placed stand."),
      action: t("Delete"),
      submit: () => catalog.saveSlots(city, without(slot), etag),
      done: view.refresh,
    });

  return card(
    {
      title: t("Pickup slots"),
      text: t("In the city's time, {zone}.", { zone: city.time_zone }),
      actions: button(t("Add slot"), edit, { icon: "plus" }),
    },
    table(
      value.items,
      [
        { label: t("Slot"), cell: slotName },
        { label: t("Orders a day"), cell: (slot) => slot.capacity ?? muted(t("No limit")) },
        actions((slot) =>
          editAndDelete(
            slotName(slot),
            () => edit(slot),
            () => drop(slot),
          ),
        ),
      ],
      empty("clock", t("No pickup slots"), t("Add one: shoppers can't order without a slot.")),
    ),
  );
}

/** @param {catalog.Slot} slot */
export function slotName({ begin_time, end_time }) {
  return `${begin_time}–${end_time}`;
}
