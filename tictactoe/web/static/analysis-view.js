// Draws the analysis board.

import { reviewedStep } from "./analysis.js";
import { $, element, enable, fill, say, show } from "./dom.js";
import { graphShape } from "./graph.js";
import { status, table } from "./table-view.js";
import * as words from "./words.js";

export function analysis(state) {
  const { shown, lines, line, ply, review, rules, remarks, collection } = state.analysis;
  const step = reviewedStep(state.analysis);
  const turning = review?.turning_point?.number;
  // The summary has the turning point's comment in it.
  const comments = step && ply !== turning ? [words.commentOn(step, shown)] : [];
  if (review?.pending) comments.push("Reviewing the game…");
  if (step && ply === (turning ?? review.moves.length)) comments.push(review.summary);
  const options = { active: !shown.outcome, hinted: step?.better };
  // At a mistake the better move is marked, and the other side's values would muddle it.
  table(shown, state, {
    ...options,
    comments,
    values: step?.mistake ? undefined : state.coach.values,
  });
  status(
    shown,
    words.aiming(state.aim, shown) ??
      (step && ply === turning
        ? `Move ${ply}: the turning point`
        : words.analysisStatus(state.analysis)),
  );
  for (const id of ["first", "back"]) enable(id, ply > 0);
  for (const id of ["next", "last"]) enable(id, ply < lines[line].length);
  say($("retry"), step?.mistake ? "Retry this move" : "Play from here");
  enable("retry", step?.mistake || !shown.outcome);
  enable("review-line", lines[line].length > 0 && review?.moves !== lines[line]);
  show("graph", review?.steps);
  if (review?.steps) {
    const drawn = [review.leads, turning, step || !ply ? ply : undefined];
    fill($("graph").firstElementChild, drawn, () => [graphShape(...drawn)]);
  }
  const chip = (moves, at) => {
    const parts = moves.findIndex((move, ply) => String(move) !== String(lines[0][ply]));
    const text = at ? `Move ${parts + 1}: ${words.moveName(moves[parts], shown)}` : "Main line";
    const button = element("button", {}, text);
    Object.assign(button.dataset, { do: "line", line: at });
    button.setAttribute("aria-pressed", at === line);
    return button;
  };
  fill($("lines"), [lines, line], () => (lines.length > 1 ? lines.map(chip) : []));
  fill($("remarks"), remarks, () => remarks.map((text) => element("p", {}, `Note: ${text}.`)));
  show("chooser", collection);
  if (!collection?.number && document.activeElement.form !== $("chooser")) $("chooser").reset();
  const field = $("loader").elements.rules;
  if (field.dataset.rules !== rules) field.value = field.dataset.rules = rules;
}
