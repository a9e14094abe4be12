// Draws the board, the rules and the coach's words, which a game and an analysis share.

import { Board } from "./board.js";
import { $, element, fill, say } from "./dom.js";
import * as words from "./words.js";

const EVEN = 0.3; // as for the word in a cell, so that its colour tells nothing more
const board = new Board($("frame"));

export function table(shown, { aim, coach }, { values, better, comments = [], ...options }) {
  const labels = new Map();
  const everyCell = shown.drawing.roomy;
  const tone = ({ value, proven }) =>
    `${value > EVEN ? "good" : value < -EVEN ? "bad" : ""} ${proven ? "" : "estimate"}`;
  ((everyCell ? values?.moves : values?.best) ?? []).forEach((each, at) => {
    const text = everyCell ? each.label : words.LETTERS[at];
    const spoken = everyCell ? text.replace("~", "estimate ") : `suggestion ${text}`;
    labels.set(String(each.move), {
      text,
      spoken,
      tone: everyCell ? tone(each) : "letter",
    });
  });
  if (better)
    labels.set(String(options.hinted), {
      text: "✓",
      spoken: `better for ${better}`,
      tone: "letter",
    });
  board.show(shown, { ...options, aim, labels });
  say($("rules-title"), `${shown.title}.`);
  say($("summary"), shown.summary);
  const texts = [
    ...comments,
    ...(values ? words.valuesText(values, everyCell, options.hinted) : []),
  ];
  if (coach.thinking) texts.push("Thinking…");
  fill($("coach"), texts, () => texts.map((text) => element("p", {}, text)));
}

export function status(shown, text) {
  const remark = words.rulesRemark(shown);
  fill($("status"), [text, remark], () => [text, element("small", {}, remark)]);
}
