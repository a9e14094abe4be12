// Draws a game.

import { $, enable, say, show } from "./dom.js";
import { nameOf, questionOf, statusOf } from "./game-words.js";
import { status, table } from "./table-view.js";
import { aiming } from "./words.js";

export function game(state) {
  const { game, marks, coach, invitation } = state;
  const over = Boolean(game.outcome);
  const active = !over && marks.includes(game.turn);
  const free = game.seats.X.free || game.seats.O.free;
  const values = state.showValues ? coach.values : undefined;
  table(game, state, {
    active,
    values,
    hinted: coach.hint?.move,
    comments: coach.hint && [coach.hint.text],
  });
  status(game, (active && aiming(state.aim, game)) || statusOf(game, marks));
  for (const mark of "XO") {
    const seat = $(`seat-${mark}`);
    say(seat.querySelector("bdi"), nameOf(game, mark, marks));
    say(seat.querySelector("strong"), String(game.score[mark]));
    say(seat.querySelector("small"), game.seats[mark].player.replace("human", ""));
    seat.classList.toggle("to-move", !over && game.turn === mark);
  }
  say($("draws").querySelector("strong"), String(game.score.draw));

  const question = questionOf(state);
  show("join", free && !marks.length);
  show("question", question);
  say($("question-text"), question?.text ?? "");
  for (const id of ["yes", "no"]) {
    show(id, question?.[id]);
    say($(id), question?.[id]?.[0] ?? "");
  }
  const seated = marks.length > 0;
  for (const id of ["hint", "values"]) show(id, !over && seated && game.opponent !== "friend");
  for (const id of ["review", "download"]) show(id, over);
  show("undo", seated);
  show("resign", seated && !over);
  show("rematch", seated && over);
  enable("hint", active);
  enable("resign", !free);
  enable("undo", game.moves.length > (game.opponent !== "local" && active ? 1 : 0));
  $("values").setAttribute("aria-pressed", state.showValues);
  show("invitation", free && invitation);
  if (!invitation) return;
  if ($("link").value !== invitation.link)
    [$("link").value, $("qr").src] = [invitation.link, invitation.qr];
  show("reach", invitation.this_computer_only);
}
