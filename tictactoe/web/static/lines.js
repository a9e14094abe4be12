// What follows from the analysis board's lines. Each has `moves`, and perhaps a `review`.

import { moveName, other } from "./words.js";

export const played = ({ lines, line, ply }) => lines[line].moves.slice(0, ply);

// How many moves two lists start with alike.
export function inCommon(ours, theirs) {
  const at = ours.findIndex((move, ply) => String(move) !== String(theirs[ply]));
  return at < 0 ? ours.length : at;
}

const mover = ({ shown, ply }, after) => ((after - ply) % 2 ? other(shown.turn) : shown.turn);

// The review that goes furthest along the line shown, and how far: its own, if that is as good.
export function reviewOf({ lines, line }) {
  const reach = ({ review }) => ({ review, reach: inCommon(lines[line].moves, review.moves) });
  const found = [lines[line], ...lines].filter(({ review }) => review).map(reach);
  return found.sort((a, b) => b.reach - a.reach)[0] ?? { reach: 0 };
}

// The review's step for the move just played.
export function reviewedStep(analysis) {
  const { review, reach } = reviewOf(analysis);
  return analysis.ply <= reach ? review?.steps[analysis.ply - 1] : undefined;
}

// For each position of the line shown: from a review, or else from a visit, or else null.
export function leadsOf(analysis) {
  const { review, reach } = reviewOf(analysis);
  const { moves, leads } = analysis.lines[analysis.line];
  const lead = (ply) => (ply <= reach ? review.leads[ply] : null) ?? leads[ply] ?? null;
  return Array.from({ length: moves.length + 1 }, (_, ply) => lead(ply));
}

// The user's side, unless they played both or neither.
export function mySide({ source, opened }) {
  if (source?.marks.length === 1) return source.marks[0];
  const people = ["X", "O"].filter((mark) => opened.seats[mark].player === "human");
  return people.length === 1 ? people[0] : null;
}

// The last one so far, or else the next.
export function myMistake(analysis) {
  const { review, reach } = reviewOf(analysis);
  const side = mySide(analysis);
  const mine = (review?.steps.slice(0, reach) ?? [])
    .map((step, at) => ({ ...step, number: at + 1 }))
    .filter(({ mistake, turn }) => mistake && (!side || turn === side));
  return mine.findLast(({ number }) => number <= analysis.ply) ?? mine[0];
}

// The forced wins that the coach speaks of here: each one's `mark`, and `moves` after the ply `from`.
export function winsOf(analysis, values) {
  const { ply } = analysis;
  const win = (from, moves) =>
    moves?.length ? [{ from, moves, mark: mover(analysis, from) }] : [];
  if (reviewedStep(analysis)?.mistake) {
    const { wins } = reviewOf(analysis).review;
    return [ply, ply - 1].flatMap((from) => win(from, wins[from]));
  }
  const best = values?.best[0];
  return best?.proven && best.value === 1 && !analysis.lines[analysis.line].winner
    ? win(ply, best.line)
    : [];
}

export function lineName({ lines }, at) {
  const { winner } = lines[at];
  return at ? `Line ${at + 1}${winner ? ` (${winner}'s win)` : ""}` : "Main line";
}

// Its name, and where it leaves the earlier line that it follows furthest.
export function lineLabel(analysis, at) {
  const { moves } = analysis.lines[at];
  const shared = analysis.lines.slice(0, at).map((each) => inCommon(moves, each.moves));
  const fork = Math.max(...shared);
  if (!moves[fork]) return lineName(analysis, at);
  const parent = shared.indexOf(fork);
  const move = `${mover(analysis, fork)} ${moveName(moves[fork], analysis.shown)}`;
  const where = `move ${fork + 1}${parent ? ` of line ${parent + 1}` : ""}`;
  return `${lineName(analysis, at)}: ${move} at ${where}`;
}
