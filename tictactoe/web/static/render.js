// The one place where the state becomes the page. Each screen has a view of its own,
// which may return a title for the tab.

import { analysis } from "./analysis-view.js";
import { $, say, show } from "./dom.js";
import { game } from "./game-view.js";
import { home } from "./home-view.js";
import { sentence } from "./words.js";

const NAME = document.title;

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
  const title = { notice, home, game, analysis }[page](state);
  say(document.querySelector("title"), title ? `${title} · ${NAME}` : NAME);
}

function notice({ notice: { text, retry } }) {
  say($("notice-text"), sentence(text));
  show("reload", retry);
}
