// The dispatch pages' addresses and menu items.

import { t } from "../../core/i18n.js";

/** @type {import("../../routes.js").Routes} */
export const routes = {
  "/dispatch/map": () => import("./live-map.js"),
  "/dispatch/rides": () => import("./rides.js"),
  "/dispatch/rides/:ride": () => import("./ride.js"),
  "/dispatch/areas": () => import("./areas.js"),
  "/dispatch/drivers": () => import("./drivers.js"),
};

/** @type {import("../../routes.js").MenuItem[]} */
export const menu = [
  { to: "/dispatch/map", label: t("Live map"), icon: "map", admin: true },
  { to: "/dispatch/rides", label: t("Rides"), icon: "route", admin: true },
  { to: "/dispatch/areas", label: t("Areas and tariffs"), icon: "area", admin: true },
  { to: "/dispatch/drivers", label: t("Drivers"), icon: "car", admin: true },
];
