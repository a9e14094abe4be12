// Draws the home page.

import { $, element, fill, say, show } from "./dom.js";
import { nameOf, proposalOf, statusOf } from "./game-words.js";
import { other } from "./words.js";

export function home({ games, preview }) {
  const { rules, opponent } = $("setup").elements;
  show("custom", !rules.value);
  show("second-name", opponent.value === "local");
  say($("chosen-summary"), rules.value ? rules.selectedOptions[0].dataset.summary : preview);
  show("no-games", !games.length);
  $("home").classList.toggle("returning", games.length > 0);
  const rows = games.map((seat) => [seat.id, ...listing(seat)]);
  const row = ([id, who, what]) => {
    const parts = [element("bdi", {}, who), element("small", {}, what)];
    return element("li", {}, element("a", { href: `?game=${encodeURIComponent(id)}` }, ...parts));
  };
  fill($("games"), rows, () => rows.map(row));
}

function listing({ game, marks }) {
  if (!game) return ["A game", "not seen since this list began"];
  const rival = marks.length === 1 ? other(marks[0]) : game.seats.X.free ? "O" : "X";
  const { player, free } = game.seats[rival];
  let who = player === "human" ? nameOf(game, rival, marks) : `Computer (${player})`;
  if (game.opponent === "local")
    who = `${nameOf(game, "X", marks)} and ${nameOf(game, "O", marks)}`;
  if (free) who = "An open invitation";
  const asked = game.proposal && !marks.includes(game.proposal.by);
  return [who, `${game.title} · ${asked ? proposalOf(game, marks) : statusOf(game, marks)}`];
}
