// The user's own details and password.

import * as auth from "../../api/auth.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { endSession } from "../../core/session.js";
import { badge, card, facts, padded, split } from "../../ui/blocks.js";
import { button } from "../../ui/buttons.js";
import { confirmDialog } from "../../ui/dialog.js";
import { input, row } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { pageHeader } from "../../ui/page.js";
import { toast } from "../../ui/toast.js";
import { newPasswordField } from "./login.js";

/** @import { View } from "../../ui/page.js" */

/** @param {View} view */
export default async function (view) {
  const user = await auth.me();
  const identity = facts([t("Username"), user.username], [t("ID number"), user.id_card], [t("User id"), user.user_id]);
  return [
    pageHeader({ title: t("Your account"), badges: user.admin && badge("violet", t("Admin")) }),
    split(
      [card({ title: t("Contact details") }, padded(contactForm(user))), passwordCard(view)],
      card({ title: t("Identity") }, padded(identity, button(t("Delete account"), deleteAccount, { kind: "danger" }))),
    ),
  ];
}

/** @param {auth.User} user */
function contactForm(user) {
  return form({
    fields: row(
      input("display_name", t("Display name"), { value: user.display_name, optional: true }),
      input("phone", t("Phone"), { value: user.phone, type: "tel", optional: user.phone === "" }),
      input("email", t("Email"), { value: user.email, type: "email", optional: true }),
    ),
    action: t("Save"),
    submit: async (values) => {
      await auth.updateMe({
        display_name: values.text("display_name"),
        phone: values.optional("phone"),
        email: values.text("email"),
      });
      toast(t("Saved."));
    },
  });
}

/** @param {View} view */
function passwordCard(view) {
  const passwordForm = form({
    fields: [
      // It tells a password manager whose password this is.
      h("input", { autocomplete: "username", value: view.user.username, "aria-label": t("Username"), hidden: true }),
      row(
        input("old_password", t("Current password"), { type: "password", autocomplete: "current-password" }),
        newPasswordField("new_password", t("New password")),
      ),
    ],
    action: t("Change password"),
    submit: async (values) => {
      await auth.changePassword({ old_password: values.raw("old_password"), new_password: values.raw("new_password") });
      toast(t("Password changed."));
      await view.refresh();
    },
  });
  return card({ title: t("Password"), text: t("Changing it logs you out everywhere else.") }, padded(passwordForm));
}

function deleteAccount() {
  confirmDialog({
    title: t("Delete your account?"),
    text: t("You are logged out everywhere. This can't be undone."),
    action: t("Delete account"),
    submit: auth.deleteMe,
    done: () => endSession("logout"),
  });
}
