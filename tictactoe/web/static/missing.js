// The page for a dead address needs only the theme.

import { chosenTheme } from "./storage.js";

document.documentElement.dataset.theme = chosenTheme();
