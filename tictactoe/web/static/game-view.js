// Draws a game.

import { digits, secondsUntil } from "./countdown.js";
import { $, enable, fill, say, show } from "./dom.js";
import { clockTerms, nameOf, resignationOf, scoreRemark, statusOf } from "./game-words.js";
import { askedOfMe, openRequest, questionOf, requestOf } from "./question.js";
import { sideShape } from "./shapes.js";
import { hasShareSheet } from "./sharing.js";
import { status, table } from "./table-view.js";
import { aiming, sideName } from "./words.js";

const LOW = 10; // seconds on a clock
const TICK = 100; // milliseconds

export function game(state) {
  const { game, marks, coach, pending } = state;
  const active = !game.outcome && marks.includes(game.turn) && !pending;
  const free = game.seats.X.free || game.seats.O.free;
  table(game, state, {
    active,
    pending,
    values: state.showValues && !pending ? coach.values : undefined,
    hinted: coach.hint?.move,
    comments: coach.hint && [coach.hint.text],
  });
  $("frame").setAttribute("aria-busy", Boolean(pending));
  const doing = pending ? "Sending your move…" : active && aiming(state.aim, game);
  status(game, doing || statusOf(game, marks));
  say($("terms"), `${scoreRemark(game)} ${clockTerms(game)}`.trim());
  show("join", free && !marks.length);
  seats(state);
  buttons(state, active, free);
  question(state);
  invitation(state, free);
  countdowns(state);
  if (askedOfMe(game, marks)) return requestOf(game, marks);
  return active && !free && marks.length === 1 ? "Your turn" : "";
}

function seats({ game, marks }) {
  for (const mark of "XO") {
    const seat = $(`seat-${mark}`);
    const sign = seat.querySelector(".sign");
    fill(sign, game.drawing.look, () => [sideShape(mark, game)]);
    sign.setAttribute("aria-label", sideName(mark, game));
    say(seat.querySelector("bdi"), nameOf(game, mark, marks));
    say(seat.querySelector("strong"), String(game.score[mark]));
    say(seat.querySelector("small"), game.seats[mark].player.replace("human", ""));
    seat.classList.toggle("to-move", !game.outcome && game.turn === mark);
    show(`clock-${mark}`, game.clock);
  }
  say($("draws").querySelector("strong"), String(game.score.draw));
}

function buttons({ game, marks, showValues }, active, free) {
  const [over, seated] = [Boolean(game.outcome), marks.length > 0];
  const asked = openRequest(game);
  for (const id of ["hint", "values"]) show(id, !over && seated && game.opponent !== "friend");
  for (const id of ["review", "download"]) show(id, over);
  show("undo", seated);
  show("resign", seated && !over);
  show("rematch", seated && over);
  enable("hint", active);
  enable("resign", !free);
  enable("undo", !asked && game.can_undo.includes(marks[0]));
  enable("rematch", !asked || (asked.kind === "rematch" && askedOfMe(game, marks)));
  $("values").setAttribute("aria-pressed", showValues);
}

function question(state) {
  const { game, marks, resigning } = state;
  const { text, buttons } = questionOf(state);
  show("question", text || buttons.length);
  say($("question-text"), text);
  for (const { id } of $("question").querySelectorAll("button")) show(id, buttons.includes(id));
  if (!resigning) return $("resigning").close();
  say($("resigning-title"), resignationOf(game, resigning));
  // The page behind a dialog is dimmed, and silent to a screen reader.
  const waiting = askedOfMe(game, marks) && `${text} Keep playing to answer.`;
  say($("resigning-request"), waiting || "");
  if (!$("resigning").open) $("resigning").showModal();
}

function invitation({ invitation }, free) {
  show("invitation", free && invitation);
  if (!invitation) return;
  say($("send"), hasShareSheet() ? "Share the link" : "Copy the link");
  if ($("link").value !== invitation.link)
    [$("link").value, $("qr").src] = [invitation.link, invitation.qr];
  show("reach", invitation.this_computer_only);
}

let ticking;

// These redraw themselves, and leave the board alone.
function countdowns(state) {
  clearTimeout(ticking);
  if (state.page !== "game") return;
  const { game, deadlines } = state;
  for (const mark of game.clock ? "XO" : "") {
    const [face, running] = [$(`clock-${mark}`), game.clock.running === mark];
    const left = running ? secondsUntil(deadlines.flag) : game.clock[mark];
    say(face, digits(left, { tenths: left < LOW }));
    face.classList.toggle("running", running);
    face.classList.toggle("low", left < LOW);
  }
  const wait = !$("claim").hidden && secondsUntil(deadlines.claim);
  say($("claim-in"), wait ? `You can claim the game in ${digits(wait)}.` : "");
  enable("claim", !wait);
  if (wait || game.clock?.running) ticking = setTimeout(countdowns, TICK, state);
}
