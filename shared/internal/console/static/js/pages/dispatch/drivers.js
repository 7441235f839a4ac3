// Approving drivers, and withdrawing approval.

import * as staff from "../../api/staff.js";
import { moment } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { badge, card, empty, muted } from "../../ui/blocks.js";
import { button } from "../../ui/buttons.js";
import { confirmDialog } from "../../ui/dialog.js";
import { pageHeader } from "../../ui/page.js";
import { person } from "../../ui/person.js";
import { actions, pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

/** @import { User } from "../../api/staff.js" */
/** @import { View } from "../../ui/page.js" */

/** @param {View} view */
export default async function (view) {
  const [waiting, approved] = await Promise.all([
    driverTable(
      view,
      false,
      empty("shield", t("Nothing is waiting"), t("People who register as drivers appear here for you to check.")),
    ),
    driverTable(
      view,
      true,
      empty("car", t("No approved drivers"), t("Approve someone above, or make a user a driver on the Users page.")),
    ),
  ]);
  return [
    pageHeader({ title: t("Drivers"), text: t("Only an approved driver is offered rides.") }),
    card({ title: t("Awaiting approval") }, waiting),
    card({ title: t("Checked drivers") }, approved),
  ];
}

/**
 * @param {View} view
 * @param {boolean} approved
 * @param {Node} whenEmpty
 */
function driverTable(view, approved, whenEmpty) {
  return pagedTable({
    load: (cursor) => staff.users({ driver: true, driver_approved: approved, limit: 25, cursor }),
    columns: [
      { label: t("Driver"), cell: (user) => person({ user_id: user.user_id, name: user.username }, user.display_name) },
      { label: t("State"), cell: driverBadge },
      { label: t("Vehicle"), cell: (user) => user.vehicle },
      { label: t("Phone"), cell: (user) => user.phone },
      { label: t("ID number"), cell: (user) => user.id_card },
      { label: t("Registered"), cell: (user) => muted(moment(user.created_at)) },
      actions((user) => (approved ? withdrawButton(view, user) : decisionButtons(view, user))),
    ],
    empty: whenEmpty,
    name: approved ? "approved" : "waiting",
  });
}

/** @param {User} user */
function driverBadge({ disabled, driver_approved }) {
  if (disabled) return badge("bad", t("Account disabled"));
  return driver_approved ? badge("good", t("May drive")) : badge("warn", t("Not checked"));
}

/**
 * @param {View} view
 * @param {User} user
 */
function decisionButtons(view, user) {
  const name = user.username;
  const approve = async () => {
    await staff.updateUser(user, { driver_approved: true });
    toast(t("Approved {name}.", { name }));
    await view.refresh();
  };
  const reject = () =>
    confirmDialog({
      title: t("Reject {name}?", { name }),
      text: t("They keep their account, as a passenger."),
      action: t("Reject"),
      submit: () => staff.updateUser(user, { driver: false }),
      done: view.refresh,
    });
  return [button(t("Reject"), reject), button(t("Approve"), approve, { kind: "primary" })];
}

/**
 * @param {View} view
 * @param {User} user
 */
function withdrawButton(view, user) {
  const withdraw = () =>
    confirmDialog({
      title: t("Withdraw approval from {name}?", { name: user.username }),
      text: t("They are offered no more rides until you approve them again."),
      action: t("Withdraw"),
      submit: () => staff.updateUser(user, { driver_approved: false }),
      done: view.refresh,
    });
  return button(t("Withdraw"), withdraw, { kind: "quiet" });
}
