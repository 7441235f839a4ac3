// Every address of the console, and the menu. A page's module loads when it is first visited.

import { t } from "./core/i18n.js";

/** @typedef {() => Promise<{ default: import("./ui/page.js").Page }>} Loader */

/** @type {Record<string, Loader>} */
export const routes = {
  "/": () => import("./pages/overview.js"),
  "/account": () => import("./pages/account/account.js"),

  "/queue/apps": () => import("./pages/queue/apps.js"),
  "/queue/apps/:app": () => import("./pages/queue/app.js"),
  "/queue/apps/:app/topics/:topic": () => import("./pages/queue/topic.js"),
  "/queue/apps/:app/topics/:topic/messages/:message": () => import("./pages/queue/message.js"),
  "/queue/apps/:app/subscriptions/:subscription": () => import("./pages/queue/subscription.js"),
  "/queue/apps/:app/subscriptions/:subscription/messages/:message": () => import("./pages/queue/delivery.js"),
  "/queue/topics": () => import("./pages/queue/directory.js"),
  "/queue/approvals": () => import("./pages/queue/approvals.js"),

  "/catalog/cities": () => import("./pages/catalog/cities.js"),
  "/catalog/cities/:city": () => import("./pages/catalog/products.js"),
  "/catalog/cities/:city/products/:product": () => import("./pages/catalog/product.js"),
  "/catalog/cities/:city/home": () => import("./pages/catalog/home.js"),
  "/catalog/cities/:city/import": () => import("./pages/catalog/import.js"),
  "/catalog/cities/:city/sales": () => import("./pages/catalog/sales.js"),
  "/catalog/cities/:city/settings": () => import("./pages/catalog/settings.js"),
  "/catalog/orders": () => import("./pages/catalog/orders.js"),

  "/dispatch/map": () => import("./pages/dispatch/live-map.js"),
  "/dispatch/rides": () => import("./pages/dispatch/rides.js"),
  "/dispatch/rides/:ride": () => import("./pages/dispatch/ride.js"),
  "/dispatch/areas": () => import("./pages/dispatch/areas.js"),
  "/dispatch/drivers": () => import("./pages/dispatch/drivers.js"),

  "/admin/users": () => import("./pages/admin/users.js"),
  "/admin/keys": () => import("./pages/admin/keys.js"),
  "/api": () => import("./pages/admin/api.js"),
};

/** @typedef {{ to: string, label: string, icon: import("./ui/icons.js").IconName, admin?: boolean }} MenuItem */

/**
 * `admin` also covers the addresses under an item's. It spares others a page of refusals; the API
 * is what enforces it.
 * @type {{ title?: string, items: MenuItem[] }[]}
 */
export const menu = [
  { items: [{ to: "/", label: t("Overview"), icon: "home" }] },
  {
    title: t("Queue"),
    items: [
      { to: "/queue/apps", label: t("Applications"), icon: "apps" },
      { to: "/queue/topics", label: t("Topics"), icon: "topic" },
      { to: "/queue/approvals", label: t("Approvals"), icon: "shield", admin: true },
    ],
  },
  {
    title: t("Catalog"),
    items: [
      { to: "/catalog/cities", label: t("Cities"), icon: "city", admin: true },
      { to: "/catalog/orders", label: t("Pickup orders"), icon: "bag", admin: true },
    ],
  },
  {
    title: t("Dispatch"),
    items: [
      { to: "/dispatch/map", label: t("Live map"), icon: "map", admin: true },
      { to: "/dispatch/rides", label: t("Rides"), icon: "route", admin: true },
      { to: "/dispatch/areas", label: t("Areas and tariffs"), icon: "area", admin: true },
      { to: "/dispatch/drivers", label: t("Drivers"), icon: "car", admin: true },
    ],
  },
  {
    title: t("Platform"),
    items: [
      { to: "/admin/users", label: t("Users"), icon: "user", admin: true },
      { to: "/admin/keys", label: t("Admin keys"), icon: "key", admin: true },
      { to: "/api", label: t("API reference"), icon: "book" },
    ],
  },
];

/**
 * The menu item that an address belongs to.
 * @param {string} path
 */
export function menuItemFor(path) {
  return menu.flatMap(({ items }) => items).find(({ to }) => path === to || path.startsWith(`${to}/`));
}
