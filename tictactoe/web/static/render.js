// The one place where the state becomes the page. Each screen has a view of its own.

import { analysis } from "./analysis-view.js";
import { $, say, show } from "./dom.js";
import { game } from "./game-view.js";
import { home } from "./home-view.js";
import { sentence } from "./words.js";

export function render(state) {
  const { page, theme } = state;
  document.documentElement.dataset.theme = theme;
  document.body.dataset.page = page;
  $("theme").setAttribute("aria-pressed", theme === "dark");
  const offline = state.offline && page === "game" ? "You are offline. Reconnecting…" : "";
  say($("trouble"), offline || sentence(state.message));
  say($("announcer"), state.announcement);
  show("notice", page === "notice");
  show("home", page === "home");
  show("table", page === "game" || page === "analysis");
  ({ notice, home, game, analysis })[page](state);
}

function notice({ notice: { text, retry } }) {
  say($("notice-text"), sentence(text));
  show("reload", retry);
}
