// The sentences about a game's players.

import { change, sentence, sideName, whereToPlay } from "./words.js";

export function nameOf(game, mark, mine) {
  const { name, player, free } = game.seats[mark];
  if (player !== "human") return name || "Computer";
  if (name) return name;
  if (mine.length === 1) return mine[0] === mark ? "You" : "Friend";
  return free ? "Free seat" : `Player ${mark}`;
}

const LONGEST_NAME = 14; // in a sentence, where the rest matters more

export function shortName(game, mark, mine) {
  const letters = nameOf(game, mark, mine).match(/.\p{M}*/gu);
  const long = letters.length > LONGEST_NAME;
  return long
    ? `${letters
        .slice(0, LONGEST_NAME - 2)
        .join("")
        .trim()}…`
    : letters.join("");
}

export function statusOf(game, mine) {
  const { outcome, turn, seats, ending } = game;
  const isMe = (mark) => mine.length === 1 && mine[0] === mark;
  if (outcome) {
    const { winner } = outcome;
    const who = winner && (isMe(winner) ? "You win" : `${shortName(game, winner, mine)} wins`);
    return `${who ?? "It's a draw"}${ending ? `: ${ending}` : ""}`;
  }
  if (seats[turn].player !== "human") return "The computer is thinking…";
  const free = seats.X.free || seats.O.free;
  if (free && !mine.length) return "You are invited to play";
  if (seats[turn].free) return "Waiting for your friend to join…";
  if (isMe(turn)) return free ? "Move, or invite a friend" : "Your turn";
  return `${mine.length ? "" : "You are watching. "}${shortName(game, turn, mine)} to move`;
}

const UNDONE = { resignation: "the resignation", forfeit: "the claim" };

export function proposalOf(game, mine) {
  const { kind, by } = game.proposal;
  const undone = UNDONE[game.ended_by] ?? (by === game.turn ? "two moves" : "a move");
  const wish = kind === "undo" ? `to take back ${undone}` : "for a rematch";
  return `${mine.includes(by) ? "You asked" : `${shortName(game, by, mine)} asks`} ${wish}.`;
}

export function resignationOf(game, mark) {
  const [{ name }, side] = [game.seats[mark], sideName(mark, game)];
  return name ? `${name}, give up this game as ${side}?` : `Give up this game as ${side}?`;
}

export function scoreRemark(game) {
  const { counted } = game;
  if (!counted) return "";
  const first = counted === "draw" ? "a draw" : `a win for ${sideName(counted, game)}`;
  return `This game first ended in ${first}. The score keeps that result, even after an undo.`;
}

const count = (number, unit) => `${number} ${unit}${number === 1 ? "" : "s"}`;

export function clockTerms({ clock, outcome }) {
  if (!clock || clock.running || outcome) return "";
  const more = clock.increment ? `, plus ${count(clock.increment, "second")} a move` : "";
  return `Each side has ${count(clock.minutes, "minute")}${more}. The clock starts when both have moved.`;
}

// For a screen reader: how one version of a game became the next.
export function news(before, game, mine) {
  const theirs = mine.length > 0 && !mine.includes(game.turn);
  const next = sentence(statusOf(game, mine)) + (theirs ? "" : whereToPlay(game));
  return `${change(before, game)}${next} ${game.outcome ? scoreRemark(game) : ""}`.trim();
}
