// Draws the home page.

import { $, element, fill, say, show } from "./dom.js";
import { nameOf, statusOf } from "./game-words.js";
import { smallPictureShape } from "./shapes.js";
import { other } from "./words.js";

const WISHES = { undo: "Asks to take back a move", rematch: "Asks for a rematch" };
const NO_NEWS = {
  gone: "No longer on the server",
  unreachable: "Cannot be reached; shown as last seen",
};
const rows = new Map();

export function home({ games, preview, removing }) {
  form(preview);
  show("no-games", !games.length);
  list(games);
  removal(games.find(({ id }) => id === removing));
  return games.some(waitsForMe) ? "A game is waiting for you" : "";
}

function form(preview) {
  const { rules, opponent, minutes, increment } = $("setup").elements;
  // What is out of sight is disabled, so that it is neither checked nor sent.
  const offer = (part, offered) => {
    part.hidden = !offered;
    for (const field of part.querySelectorAll("input, select")) field.disabled = !offered;
  };
  offer($("custom"), !rules.value);
  offer($("second-name"), opponent.value === "local");
  offer($("timing"), ["local", "friend"].includes(opponent.value));
  increment.disabled ||= !minutes.value;
  say($("chosen-summary"), rules.value ? rules.selectedOptions[0].dataset.summary : preview);
}

// A row outlives its news, so that the focus and a tap in progress do too.
function list(games) {
  const items = games.map(row);
  if (String(games.map(({ id }) => id)) === $("games").dataset.ids) return;
  const focused = document.activeElement;
  $("games").dataset.ids = games.map(({ id }) => id);
  $("games").replaceChildren(...items);
  if ($("games").contains(focused)) focused.focus({ preventScroll: true });
}

function row(seat) {
  const { id, heard, seen } = seat;
  if (!rows.has(id)) {
    const button = element("button", { className: "quiet", title: "Remove" }, "×");
    Object.assign(button.dataset, { do: "remove", id });
    const link = element("a", { href: `?game=${encodeURIComponent(id)}` });
    rows.set(id, element("li", {}, link, button));
  }
  const item = rows.get(id);
  const game = current(seat) ?? seat.game;
  const who = whoIn(game, seat.marks);
  const facts = [game?.title, scoreOf(game, seat.marks), seen && dateOf(seen)].filter(Boolean);
  const news = current(seat) ? newsOf(seat) : (NO_NEWS[heard] ?? "Checking…");
  item.className = current(seat) ? (waitsForMe(seat) ? "waiting" : "") : "unsure";
  fill(item.firstChild, [who, facts, news, game?.position], () => [
    smallPictureShape(game?.position ?? "---/---/---", game?.drawing ?? { look: "marks" }),
    element("bdi", {}, who),
    element("span", { className: "news" }, news),
    element("small", {}, ...facts.flatMap((fact) => [element("span", {}, fact), " "])),
  ]);
  item.lastChild.setAttribute("aria-label", `Remove ${[who, ...facts].join(", ")}`);
  return item;
}

const current = ({ heard }) => (typeof heard === "object" ? heard : undefined);
const isAsked = ({ proposal }, marks) => proposal && marks.includes(other(proposal.by));
const newsOf = ({ heard, marks }) =>
  isAsked(heard, marks) ? WISHES[heard.proposal.kind] : statusOf(heard, marks);

function waitsForMe(seat) {
  const game = current(seat);
  if (game?.opponent !== "friend") return false;
  return isAsked(game, seat.marks) || (!game.outcome && seat.marks.includes(game.turn));
}

function whoIn(game, marks) {
  if (!game) return "A game";
  const free = game.seats.X.free || game.seats.O.free;
  if (free && marks.length) return "An open invitation";
  if (!free && marks.length !== 1)
    return `${nameOf(game, "X", marks)} and ${nameOf(game, "O", marks)}`;
  const rival = other(marks[0] ?? (game.seats.X.free ? "X" : "O"));
  const { player } = game.seats[rival];
  return player === "human" ? nameOf(game, rival, marks) : `Computer (${player})`;
}

// Mine first, or else in the order of the names.
function scoreOf(game, [first = "X"]) {
  const score = game?.score;
  return (
    score &&
    `Score ${score[first]}–${score[other(first)]}${score.draw ? `, ${score.draw} drawn` : ""}`
  );
}

function dateOf(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

function removal(seat) {
  if (!seat) return $("removal").close();
  const game = current(seat) ?? seat.game;
  say($("removal-game"), [whoIn(game, seat.marks), game?.title].filter(Boolean).join(" · "));
  show("removal-warning", seat.token);
}
