// The one place where the state becomes the page.

import { reviewedStep } from "./analysis.js";
import { Board, element } from "./board.js";
import { graphShape } from "./shapes.js";
import * as words from "./words.js";

export const $ = (id) => document.getElementById(id);
const board = new Board($("frame"));

function say(target, text) {
  if (target.textContent !== text) target.textContent = text; // or it would be read out again
}

// Only when the key changes, so that focus and a click in progress survive other news.
function fill(target, key, make) {
  if (target.dataset.key === JSON.stringify(key)) return;
  target.dataset.key = JSON.stringify(key);
  target.replaceChildren(...make());
}

const show = (id, shown) => {
  $(id).hidden = !shown;
};
// Not `disabled`, which would drop the keyboard's focus.
const enable = (id, enabled) => $(id).setAttribute("aria-disabled", !enabled);

export function render(state) {
  const { page, theme } = state;
  document.documentElement.dataset.theme = theme;
  document.body.dataset.page = page;
  $("theme").setAttribute("aria-pressed", theme === "dark");
  const offline = state.offline && page === "game" ? "You are offline. Reconnecting…" : "";
  say($("trouble"), offline || words.sentence(state.message));
  say($("announcer"), state.announcement);
  show("notice", page === "notice");
  show("home", page === "home");
  show("table", page === "game" || page === "analysis");
  ({ notice, home, game, analysis })[page](state);
}

function notice({ notice: { text, retry } }) {
  say($("notice-text"), words.sentence(text));
  show("reload", retry);
}

function home({ games, preview }) {
  const { rules, opponent } = $("setup").elements;
  show("custom", !rules.value);
  show("second-name", opponent.value === "local");
  say($("chosen-summary"), rules.value ? rules.selectedOptions[0].dataset.summary : preview);
  show("no-games", !games.length);
  $("home").classList.toggle("returning", games.length > 0);
  const rows = games.map((seat) => [seat.id, ...words.listing(seat)]);
  const row = ([id, who, what]) => {
    const parts = [element("bdi", {}, who), element("small", {}, what)];
    return element("li", {}, element("a", { href: `?game=${encodeURIComponent(id)}` }, ...parts));
  };
  fill($("games"), rows, () => rows.map(row));
}

// The board, the rules and the coach's words, which a game and an analysis share.
function table(shown, { aim, coach }, { active, hinted, values, comments = [] }) {
  const labels = new Map();
  const everyCell = shown.drawing.roomy;
  const tone = ({ value, proven }) =>
    `${value > 0.2 ? "good" : value < -0.2 ? "bad" : ""} ${proven ? "" : "estimate"}`;
  ((everyCell ? values?.moves : values?.best) ?? []).forEach((each, at) => {
    const text = everyCell ? each.label : words.LETTERS[at];
    const spoken = everyCell ? text.replace("~", "estimate ") : `suggestion ${text}`;
    labels.set(String(each.move), {
      text,
      spoken,
      tone: `${tone(each)} ${everyCell ? "" : "letter"}`,
    });
  });
  board.show(shown, { active, hinted, aim, labels });
  say($("rules-title"), `${shown.title}.`);
  say($("summary"), shown.summary);
  const texts = [...comments, ...(values ? words.valuesText(values, everyCell, hinted) : [])];
  if (coach.thinking) texts.push("Thinking…");
  fill($("coach"), texts, () => texts.map((text) => element("p", {}, text)));
}

function status(shown, text) {
  const remark = words.rulesRemark(shown);
  fill($("status"), [text, remark], () => [text, element("small", {}, remark)]);
}

function game(state) {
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
  status(game, (active && words.aiming(state.aim, game)) || words.statusOf(game, marks));
  for (const mark of "XO") {
    const seat = $(`seat-${mark}`);
    say(seat.querySelector("bdi"), words.nameOf(game, mark, marks));
    say(seat.querySelector("strong"), String(game.score[mark]));
    say(seat.querySelector("small"), game.seats[mark].player.replace("human", ""));
    seat.classList.toggle("to-move", !over && game.turn === mark);
  }
  say($("draws").querySelector("strong"), String(game.score.draw));

  const question = words.questionOf(state);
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
  show("graph", false);
  show("invitation", free && invitation);
  if (!invitation) return;
  if ($("link").value !== invitation.link)
    [$("link").value, $("qr").src] = [invitation.link, invitation.qr];
  show("reach", invitation.this_computer_only);
}

function analysis(state) {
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
  show("invitation", false);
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
