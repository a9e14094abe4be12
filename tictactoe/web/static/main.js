// Turns addresses, clicks and keys into actions, each of which acts once.

import * as analysis from "./analysis.js";
import { $ } from "./dom.js";
import * as game from "./game.js";
import * as home from "./home.js";
import { forgetPress, isStrayClick, noteClick, noteUncovering } from "./once.js";
import { render } from "./render.js";
import { go, onArrival, reload, stillHere } from "./route.js";
import { restoreSetup } from "./setup.js";
import { onUpdate, state, update } from "./state.js";
import { chosenTheme, remember, storedSetup } from "./storage.js";

const FINGER = 32; // pixels: a narrower cell takes one tap to aim, and a second to place
const MESSAGE_TIME = 6000;

const everywhere = {
  reload,
  theme() {
    update({ theme: state.theme === "dark" ? "light" : "dark" });
    remember("theme", state.theme);
  },
};

let busy = false;
let fading;

async function perform(name, target) {
  const action = everywhere[name] ?? { home, game, analysis }[state.page]?.actions[name];
  const repeats = target.dataset?.repeats !== undefined;
  if (!action || (busy && !repeats)) return;
  busy = true;
  update({ message: "" });
  try {
    await action(target);
  } catch (failure) {
    update({ message: failure.message, unreachable: Boolean(failure.unreachable) });
  }
  clearTimeout(fading);
  fading = setTimeout(() => update({ message: "" }), MESSAGE_TIME);
  // The button that had the focus may have gone.
  if (!document.activeElement?.offsetParent && state.page === "game")
    $("board").querySelector("button:not([tabindex='-1'])").focus({ preventScroll: true });
  busy = false;
}

// During an action it is the page that moves the focus, and not the user.
addEventListener("focusin", () => busy || forgetPress());

async function arrive(query) {
  const here = stillHere();
  game.leave();
  const notice = { text: "Loading…" };
  update({ page: "notice", notice, message: "", offline: false, coach: {}, analysis: null });
  try {
    if (query.has("game")) await game.enter(query.get("game"));
    else if (query.has("rules") || query.has("review")) await analysis.enter(query);
    else await home.enter();
  } catch (failure) {
    const retry = !failure.ours || failure.status >= 429;
    if (here()) update({ page: "notice", notice: { text: failure.message, retry } });
    if (retry) setTimeout(() => here() && reload(), MESSAGE_TIME);
  }
}

let pointer;
addEventListener("pointerdown", (event) => {
  pointer = event.pointerType;
});

addEventListener("click", (event) => {
  const target = event.target.closest("a[href], button, rect[data-do]");
  if (!target || target.download || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (isStrayClick(event, target) || target.getAttribute("aria-disabled") === "true")
    return event.preventDefault();
  const { do: name, move } = target.dataset;
  const small = move && target.offsetWidth < FINGER && event.detail > 0 && pointer === "touch";
  if (small && String(state.aim) !== move) return update({ aim: move.split(",").map(Number) });
  noteClick(event, target);
  if (target.href) {
    event.preventDefault();
    go(target.href);
  } else if (name) perform(name, move ? move.split(",").map(Number) : target);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  perform(event.target.dataset.do, event.target);
});

// On the board the arrows move the focus, unless it was the pointer that put it there.
addEventListener(
  "keydown",
  (event) => {
    const name = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    if (event.key === "Tab") pointer = undefined;
    const typing =
      event.target.matches("input, textarea, select") || (event.target.dataset.cell && !pointer);
    if (state.page !== "analysis" || !name || typing || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    perform(name, $(name));
  },
  { capture: true },
);

$("file").onchange = () => perform("file", $("file"));
$("resigning").oncancel = game.actions.stay;
$("resigning").onclose = noteUncovering;
addEventListener("offline", () => update({ offline: true }));
addEventListener("online", game.reconnect);

$("join").elements.name.value = storedSetup().name;
onUpdate(render);
state.theme = chosenTheme();
restoreSetup();
onArrival(arrive);
