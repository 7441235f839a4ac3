// Finding accounts, and changing their rights.

import * as mq from "../../api/mq.js";
import * as staff from "../../api/staff.js";
import { moment } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { badge, card, cluster, empty, muted, notice } from "../../ui/blocks.js";
import { button, iconButton } from "../../ui/buttons.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";
import { checkbox, input } from "../../ui/fields.js";
import { filtered, searchFilter } from "../../ui/filters.js";
import { pageHeader } from "../../ui/page.js";
import { person } from "../../ui/person.js";
import { actions, pagedTable } from "../../ui/table.js";

/** @import { User } from "../../api/staff.js" */
/** @import { View } from "../../ui/page.js" */

/** @param {View} view */
export default async function (view) {
  const list = await filtered(view, searchFilter(view, "q", t("Search users")), ({ q }) =>
    pagedTable({
      load: (cursor) => staff.users({ q, cursor }),
      columns: [
        { label: t("User"), cell: (user) => person({ user_id: user.user_id, name: user.username }, user.display_name) },
        { label: t("Phone"), cell: (user) => user.phone },
        { label: t("Roles"), cell: roles },
        { label: t("Registered"), cell: (user) => muted(moment(user.created_at)) },
        actions((user) => [
          accessButton(view, user),
          iconButton("edit", t("Edit {name}", { name: user.username }), () => editUser(view, user)),
        ]),
      ],
      empty: empty("user", t("No user matches"), t("Try part of a name, a phone number or an email address.")),
    }),
  );
  return [pageHeader({ title: t("Users"), text: t("Changes take effect at once.") }), card({}, list)];
}

/** @param {User} user */
export function roles(user) {
  return cluster(
    user.admin && badge("violet", t("Admin")),
    user.driver &&
      (user.driver_approved
        ? badge(user.disabled ? "neutral" : "info", t("Driver"))
        : badge("warn", t("Driver, not approved"))),
    !user.admin && !user.driver && badge("neutral", t("Passenger")),
    user.disabled && badge("bad", t("Disabled")),
  );
}

/**
 * @param {View} view
 * @param {User} user
 */
export function accessButton(view, user) {
  if (user.disabled) return button(t("Enable"), () => staff.updateUser(user, { disabled: false }).then(view.refresh));
  const disable = async () => {
    const apps = view.user.admin ? (await mq.apps({ owner_id: user.user_id, limit: 1000 })).items.length : 0;
    confirmDialog({
      title: t("Disable {name}?", { name: user.username }),
      text: t("They are logged out, and their applications stop working until you enable them again."),
      fields: apps > 0 && notice("warn", t("Applications that stop: {count}.", { count: apps })),
      action: t("Disable"),
      submit: () => staff.updateUser(user, { disabled: true }),
      done: view.refresh,
    });
  };
  return user.user_id !== view.user.user_id && button(t("Disable"), disable, { kind: "quiet" });
}

/**
 * @param {View} view
 * @param {User} user
 */
export function editUser(view, user) {
  formDialog({
    title: t("Edit {name}", { name: user.username }),
    fields: [
      checkbox("admin", t("Admin"), { checked: user.admin, hint: t("May see and change everything in this console.") }),
      checkbox("driver", t("Driver"), { checked: user.driver, hint: t("May take rides, once approved.") }),
      input("password", t("New password"), {
        type: "password",
        autocomplete: "new-password",
        optional: true,
        hint: t("Setting one logs them out everywhere."),
      }),
    ],
    action: t("Save"),
    submit: (values) => {
      const change = values.changes((values) => ({
        admin: values.checked("admin"),
        driver: values.checked("driver"),
        password: values.raw("password"),
      }));
      if (change.admin === false) values.warn(t("The admin keys that they made stop working."));
      return staff.updateUser(user, change);
    },
    done: view.refresh,
  });
}
