// Draws the analysis board.

import { $, element, enable, fill, say, show } from "./dom.js";
import { graphShape } from "./graph.js";
import * as derived from "./lines.js";
import { status, table } from "./table-view.js";
import * as words from "./words.js";

export function analysis(state) {
  const { shown, lines, line, ply, remarks, collection, source, aimedAt } = state.analysis;
  const { review, reach } = derived.reviewOf(state.analysis);
  const step = derived.reviewedStep(state.analysis);
  const turning = review?.turning <= reach ? review.turning : undefined;
  // At a mistake the better move is marked, and the other side's values would muddle it.
  const coach = step?.mistake ? {} : state.coach;
  table(
    shown,
    { aim: state.aim, coach },
    {
      active: !shown.outcome,
      hinted: step?.better,
      better: step?.better && step.turn,
      comments: comments(state.analysis, review, step),
      values: coach.values,
    },
  );
  status(shown, words.aiming(state.aim, shown) ?? where(state.analysis, turning));
  $("steps").setAttribute("aria-busy", Boolean(aimedAt));
  for (const id of ["first", "back"]) enable(id, ply > 0);
  for (const id of ["next", "last"]) enable(id, ply < lines[line].moves.length);
  tools(state, review, step);
  show("graph", review);
  if (review) {
    const drawn = [derived.leadsOf(state.analysis), turning, ply];
    fill($("graph").firstElementChild, drawn, () => [graphShape(...drawn)]);
  }
  const labels =
    lines.length > 1 ? lines.map((_, at) => derived.lineLabel(state.analysis, at)) : [];
  fill($("lines"), labels, () => labels.map(button("line")));
  for (const [at, chip] of [...$("lines").children].entries())
    chip.setAttribute("aria-pressed", at === line);
  fill($("remarks"), remarks, () => remarks.map((text) => element("p", {}, words.sentence(text))));
  show("to-game", source);
  if (source) $("to-game").href = `?${new URLSearchParams({ game: source.id })}`;
  const link = $("position-link");
  if (document.activeElement !== link) link.hidden = true; // it is of one position only
  show("chooser", collection);
  return source ? "Review" : "Analysis board";
}

const button = (action) => (text, at) => {
  const made = element("button", {}, text);
  Object.assign(made.dataset, { do: action, [action]: at });
  return made;
};

function where(analysis, turning) {
  const { shown, lines, line, ply, opened } = analysis;
  // A resignation is no part of the board, on which play may go on.
  const ended = !line && opened.result && ply === opened.moves.length;
  const { outcome, ending } = ended ? opened : shown;
  const text =
    ply === turning
      ? `Move ${ply}: the turning point`
      : words.analysisStatus({ shown: { ...shown, outcome, ending }, ply });
  return lines.length > 1 ? `${derived.lineName(analysis, line)}. ${text}` : text;
}

function comments({ shown, ply, reviewing }, review, step) {
  // The summary has the turning point's comment in it.
  const texts = step && ply !== review.turning ? [words.commentOn(step, shown)] : [];
  if (step && ply === (review.turning ?? review.moves.length)) texts.push(review.summary);
  if (step?.better) texts.push(`Choose the cell with the ✓ to play it for ${step.turn} instead.`);
  return reviewing ? ["Reviewing the game…", ...texts] : texts;
}

function tools({ analysis, coach }, review, step) {
  const { shown, lines, line, ply, reviewing } = analysis;
  const wins = derived.winsOf(analysis, coach.values).map(({ mark }) => `Show how ${mark} wins`);
  fill($("wins"), wins, () => wins.map(button("win")));
  const mistake = derived.myMistake(analysis);
  show("retry", mistake);
  say($("retry"), mistake?.number === ply ? "Retry this move" : `Retry move ${mistake?.number}`);
  enable("play-on", !shown.outcome);
  const { moves, review: own } = lines[line];
  enable("review-line", !reviewing && moves.length > (own?.moves.length ?? 0));
  const { longer, steps, moves: opinions } = (step ? review : coach.values) ?? {};
  const unsure = (steps ?? opinions)?.some(({ proven }) => !proven);
  say($("longer"), longer && unsure ? `Think longer (up to ${longer} s)` : "Think longer");
  enable("longer", Boolean(longer && unsure && !(step ? reviewing : coach.thinking)));
}
