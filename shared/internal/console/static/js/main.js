// The console's entry. The language loads first, so that every other module may translate as it loads.

import { loadLanguage } from "./core/i18n.js";
import { applyTheme } from "./core/theme.js";

applyTheme();
await loadLanguage();
const { start } = await import("./app.js");
start();
