// The sentences that the page shows and speaks.

export const other = (mark) => (mark === "X" ? "O" : "X");

const COLOURS = { discs: { X: "Red", O: "Yellow" }, stones: { X: "Black", O: "White" } };

// The letter stays, since the server's sentences use it.
export const sideName = (mark, { drawing: { look } }) =>
  COLOURS[look] ? `${COLOURS[look][mark]} (${mark})` : mark;

// The name of a cell, such as h8, keeps its small letter.
export const sentence = (text) =>
  text &&
  text.replace(/^(?![a-z]+\d)./, (first) => first.toUpperCase()) +
    (/[.…!?]$/.test(text) ? "" : ".");

export const moveName = ([row, col], { drawing: { names, falls } }) =>
  names.moves[falls ? col : row * names.columns.length + col];

export const aiming = (aim, shown) =>
  shown.legal_moves.some((move) => String(move) === String(aim))
    ? `Tap ${moveName(aim, shown)} again to play it`
    : null;

// What else the last move did, and what the side to move should know.
export function rulesRemark(shown) {
  const { effect, situation, moves, turn, drawing } = shown;
  const last = effect && `${other(turn)} played ${moveName(moves.at(-1), shown)}, which ${effect}`;
  // The open boards are marked, and the last move has named them.
  const parts = last && drawing.block ? [last] : [last, situation];
  return parts.filter(Boolean).map(sentence).join(" ");
}

export function analysisStatus({ shown, ply }) {
  const { outcome, turn, ending } = shown;
  const who = outcome?.winner ? `${sideName(outcome.winner, shown)} wins` : "A draw";
  const now = outcome ? `${who}: ${ending}` : `${sideName(turn, shown)} to move`;
  return `${ply ? `After move ${ply}` : "The start"}. ${now}`;
}

export const whereToPlay = ({ situation }) => (situation ? ` ${sentence(situation)}` : "");

export function change(before, now) {
  const last = now.moves.at(-1);
  if (before && now.moves.length < before.moves.length) {
    return before.outcome && !last && before.start !== now.start ? "A new game. " : "Taken back. ";
  }
  if (!last || now.moves.length === before?.moves.length) return "";
  const { names, falls } = now.drawing;
  const name = falls ? moveName(last, now) : names.cells[last[0] * names.columns.length + last[1]];
  return `${other(now.turn)} played ${name}${now.effect ? `, which ${now.effect}` : ""}. `;
}

// Stepping back, or opening another game, takes nothing back.
export const positionNews = (before, shown) =>
  (shown.moves.length === before?.moves.length + 1 ? change(before, shown) : "") +
  sentence(analysisStatus({ shown, ply: shown.moves.length })) +
  whereToPlay(shown);

export const commentOn = ({ turn, move, mistake, comment }, shown) =>
  mistake ?? `${turn} played ${moveName(move, shown)}. ${comment}`;

export const LETTERS = "ABC";

export function valuesText({ moves, best }, everyCell, hinted) {
  const estimates = moves.some(({ proven }) => !proven) ? " ~ marks an estimate." : "";
  const legend = everyCell
    ? `Each cell shows its result with best play, and in how many moves.${estimates}`
    : "The letters mark the best moves.";
  if (everyCell && hinted) return [legend];
  if (everyCell) return [legend, ...best.slice(0, 1).map(({ text }) => `Best is ${text}`)];
  return [legend, ...best.map(({ text }, at) => `${LETTERS[at]}. ${text}`)];
}
