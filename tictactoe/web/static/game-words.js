// The sentences about a game's players.

import { change, other, sentence, whereToPlay } from "./words.js";

export function nameOf(game, mark, mine) {
  const { name, player, free } = game.seats[mark];
  if (player !== "human") return name || "Computer";
  if (name) return name;
  if (mine.length === 1) return mine[0] === mark ? "You" : "Friend";
  return free ? "Free seat" : `Player ${mark}`;
}

export function statusOf(game, mine) {
  const { outcome, turn, seats, ending } = game;
  const isMe = (mark) => mine.length === 1 && mine[0] === mark;
  if (outcome) {
    const { winner } = outcome;
    const who = winner && (isMe(winner) ? "You win" : `${nameOf(game, winner, mine)} wins`);
    return `${who ?? "It's a draw"}${ending ? `: ${ending}` : ""}`;
  }
  if (seats[turn].player !== "human") return "The computer is thinking…";
  const free = seats.X.free || seats.O.free;
  if (free && !mine.length) return "You are invited to play";
  if (seats[turn].free) return "Waiting for your friend to join…";
  if (isMe(turn)) return "Your turn";
  return `${mine.length ? "" : "You are watching. "}${nameOf(game, turn, mine)} to move`;
}

const WISHES = { undo: "to take back a move", rematch: "for a rematch" };

export function proposalOf(game, mine) {
  const { kind, by } = game.proposal;
  return `${mine.includes(by) ? "You asked" : `${nameOf(game, by, mine)} asks`} ${WISHES[kind]}.`;
}

function refusalOf(game, mine) {
  const { declined } = game;
  if (!declined || !mine.includes(declined.by)) return null;
  return `${nameOf(game, other(declined.by), mine)} declined the ${declined.kind}.`;
}

// What stands under the board, with the label and the deed of each of its two buttons.
export function questionOf({ game, marks, resigning, invitation }) {
  if (marks.length === 0) return null;
  const rival = game.seats[other(marks[0])];
  if (resigning && !game.outcome)
    return { text: "Give up this game?", yes: ["Yes, resign", "resign"], no: ["No", "stay"] };
  if (rival.free)
    return { text: "", yes: invitation && ["Copy the link", "copy"], no: ["Cancel", "cancel"] };
  if (game.proposal) {
    const text = proposalOf(game, marks);
    if (marks.includes(game.proposal.by)) return { text, no: ["Withdraw", "decline"] };
    return { text, yes: ["Agree", "agree"], no: ["Decline", "decline"] };
  }
  if (refusalOf(game, marks)) return { text: refusalOf(game, marks) };
  if (game.opponent !== "friend" || rival.online) return null;
  const text = `${nameOf(game, other(marks[0]), marks)} is offline.`;
  if (game.outcome || game.turn === marks[0]) return { text };
  const wait = `After ${game.claim_after / 60} minutes you can claim the game.`;
  return { text: `${text} ${wait}`, no: ["Claim", "claim"] };
}

// For a screen reader: what has happened between two states, or null if nothing has.
export function news(before, game, mine) {
  if (game.version !== before?.version)
    return change(before, game) + sentence(statusOf(game, mine)) + whereToPlay(game);
  return game.proposal ? proposalOf(game, mine) : refusalOf(game, mine);
}
