// The console's entry.

import { start } from "./app.js";
import { language } from "./core/i18n.js";
import { applyTheme } from "./core/theme.js";

document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
applyTheme();
start();
