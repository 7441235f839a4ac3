// Admin keys, for programs that manage the catalog, take payments or do everything.

import * as staff from "../../api/staff.js";
import { moment } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { badge, card, cluster, empty, muted } from "../../ui/blocks.js";
import { button } from "../../ui/buttons.js";
import { curl } from "../../ui/code.js";
import { formDialog } from "../../ui/dialog.js";
import { checkbox, group, input } from "../../ui/fields.js";
import { invalid } from "../../ui/form.js";
import { revokeButton, showNewKey } from "../../ui/keys.js";
import { pageHeader } from "../../ui/page.js";
import { person } from "../../ui/person.js";
import { actions, table } from "../../ui/table.js";

/** @import { View } from "../../ui/page.js" */

/** What each scope allows, and a route to try it on. */
const scopes = [
  { name: "catalog", hint: t("Edit, import and export the catalog."), example: "/v1/catalog/cities?all=true" },
  { name: "orders", hint: t("Read orders, and mark them paid or collected."), example: "/v1/catalog/orders" },
  { name: "admin", hint: t("Everything that an admin may do."), example: "/v1/auth/users" },
];

const inactiveReasons = {
  maker_not_admin: t("Stopped: its maker is no longer an admin"),
  maker_disabled: t("Stopped: its maker is disabled"),
};

/** @param {View} view */
export default async function (view) {
  const list = table(
    await staff.keys(),
    [
      { label: t("Name"), cell: (key) => key.name },
      { label: t("Scopes"), cell: (key) => cluster(key.scopes.map((scope) => badge("neutral", scope))) },
      { label: t("Made by"), cell: ({ maker }) => maker && person({ user_id: maker.user_id, name: maker.username }) },
      {
        label: t("State"),
        cell: ({ inactive_reason }) =>
          inactive_reason ? badge("bad", inactiveReasons[inactive_reason]) : badge("good", t("Active")),
      },
      { label: t("Created"), cell: (key) => muted(moment(key.created_at)) },
      actions((key) => revokeButton(key.name, () => staff.deleteKey(key), view.refresh)),
    ],
    empty("key", t("No keys yet"), t("Create one for each program, so that each can be revoked alone.")),
  );
  return [
    pageHeader({
      title: t("Admin keys"),
      text: t("For your own programs, such as a price feed or a payment service."),
      actions: button(t("Create key"), () => create(view), { kind: "primary", icon: "plus" }),
    }),
    card({}, list),
  ];
}

/** @param {View} view */
function create(view) {
  formDialog({
    title: t("Create key"),
    fields: [
      input("name", t("Name"), { hint: t("Say which program will use it.") }),
      group(
        t("Scopes"),
        scopes.map(({ name, hint }) => checkbox("scopes", name, { value: name, hint })),
      ),
    ],
    action: t("Create key"),
    submit: (values) => {
      if (!values.checked("scopes")) throw invalid("scopes", t("Choose at least one."));
      return staff.createKey({ name: values.text("name"), scopes: values.all("scopes") });
    },
    done: (created) => {
      const { example } = scopes.find(({ name }) => created.scopes.includes(name)) ?? scopes[0];
      showNewKey(created.key, t("Try it"), (key) => curl(example, key));
      return view.refresh();
    },
  });
}
