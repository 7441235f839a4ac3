// Finding accounts, and changing their rights.

import * as staff from "../../api/staff.js";
import { moment } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { badge, card, cluster, empty, muted, titled } from "../../ui/blocks.js";
import { button, iconButton } from "../../ui/buttons.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";
import { checkbox, input } from "../../ui/fields.js";
import { filtered, searchFilter } from "../../ui/filters.js";
import { pageHeader } from "../../ui/page.js";
import { actions, pagedTable } from "../../ui/table.js";

/** @import { User } from "../../api/auth.js" */
/** @import { View } from "../../ui/page.js" */

/** @param {View} view */
export default async function (view) {
  const list = await filtered(view, searchFilter(view, "q", t("Search users")), ({ q }) =>
    pagedTable({
      load: (cursor) => staff.users({ q, cursor }),
      columns: [
        { label: t("User"), cell: (user) => titled(user.username, user.display_name) },
        { label: t("Phone"), cell: (user) => user.phone },
        { label: t("Roles"), cell: roles },
        { label: t("Registered"), cell: (user) => muted(moment(user.created_at)) },
        actions((user) => [
          accessButton(view, user),
          iconButton("edit", t("Edit {name}", { name: user.username }), () => edit(view, user)),
        ]),
      ],
      empty: empty("user", t("No user matches"), t("Try part of a name, a phone number or an email address.")),
    }),
  );
  return [pageHeader({ title: t("Users"), text: t("Changes take effect at once.") }), card({}, list)];
}

/** @param {User} user */
function roles(user) {
  return cluster(
    user.admin && badge("violet", t("Admin")),
    user.driver && (user.driver_approved ? badge("info", t("Driver")) : badge("warn", t("Driver, not approved"))),
    !user.admin && !user.driver && badge("neutral", t("Passenger")),
    user.disabled && badge("bad", t("Disabled")),
  );
}

/**
 * @param {View} view
 * @param {User} user
 */
function accessButton(view, user) {
  if (user.disabled) return button(t("Enable"), () => staff.updateUser(user, { disabled: false }).then(view.refresh));
  const disable = () =>
    confirmDialog({
      title: t("Disable {name}?", { name: user.username }),
      text: t("They are logged out, and their applications stop working until you enable them again."),
      action: t("Disable"),
      submit: () => staff.updateUser(user, { disabled: true }),
      done: view.refresh,
    });
  return user.user_id !== view.user.user_id && button(t("Disable"), disable, { kind: "quiet" });
}

/**
 * @param {View} view
 * @param {User} user
 */
function edit(view, user) {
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
      // Only what changed is sent, so that another admin's change to the rest stands.
      const changed = (/** @type {"admin" | "driver"} */ name) =>
        values.checked(name) === user[name] ? undefined : values.checked(name);
      const password = values.raw("password") || undefined;
      return staff.updateUser(user, { admin: changed("admin"), driver: changed("driver"), password });
    },
    done: view.refresh,
  });
}
