// What stands between the two players, as one value. All of it belongs to one version of the game.

import { proposalOf, shortName } from "./game-words.js";
import { other } from "./words.js";

export const openRequest = ({ question }) => (question?.declined ? null : question);

export const askedOfMe = (game, mine) =>
  mine.length === 1 && openRequest(game)?.by === other(mine[0]);

// `text` is shown with `buttons`. `lapsed` says how an earlier question came to nothing.
export function questionOf({ game, marks, invitation, lapsed }) {
  if (marks.length !== 1 || game.opponent !== "friend") return { text: lapsed, buttons: [] };
  const rival = other(marks[0]);
  const { free, online } = game.seats[rival];
  if (free) return { text: "", buttons: invitation ? ["send", "cancel"] : ["cancel"] };
  const request = requestOf(game, marks);
  if (askedOfMe(game, marks)) return { text: request, buttons: ["agree", "decline"] };
  const away = !online && `${shortName(game, rival, marks)} is offline.`;
  const claimable = game.claim_in !== null && game.turn === rival;
  return {
    text: [request || lapsed, away].filter(Boolean).join(" "),
    buttons: [openRequest(game) && "withdraw", claimable && "claim"].filter(Boolean),
  };
}

// An open request, or the refusal of one of mine.
export function requestOf(game, mine) {
  const { question } = game;
  if (openRequest(game)) return proposalOf(game, mine);
  if (!question || !mine.includes(question.by)) return "";
  return `${shortName(game, other(question.by), mine)} declined the ${question.kind}.`;
}

// What `game` has swept away unanswered, if anything.
export function lapse({ game: before, marks, resigning, pending }, game) {
  if (!before || !marks.length) return "";
  const asked = openRequest(before);
  if (game.version === before.version) {
    const withdrawn = askedOfMe(before, marks) && !game.question;
    return withdrawn ? `${shortName(game, asked.by, marks)} withdrew the request.` : "";
  }
  if (pending && String(game.moves[before.moves.length]) !== String(pending))
    return "The game changed before your move arrived, so it was not played.";
  if (resigning && !game.outcome) return "The game moved on, and you have not resigned.";
  const played = game.moves.length > before.moves.length;
  return asked?.kind === "undo" && played ? "A move has ended the request for an undo." : "";
}
