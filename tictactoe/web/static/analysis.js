// The analysis board: lines of moves from one start, of which the server keeps nothing.

import { begin } from "./home.js";
import { stillHere } from "./route.js";
import { pathOf, request, THINKING } from "./server.js";
import { share } from "./sharing.js";
import { state, update } from "./state.js";
import { seatIn } from "./storage.js";
import { positionNews } from "./words.js";

const PAUSE = 150; // milliseconds before thinking, so that stepping through costs no searches
const LARGEST_FILE = 100000;

const recordOf = ({ rules, start }, moves, fields = "") =>
  `tictactoe record 1\nrules: ${rules}\nfrom: ${start}\n${fields}\nmoves: ${moves.join(" ")}`;
const ask = (body) =>
  request("api/analysis", { body, patience: body.think ? THINKING : undefined });
const played = ({ lines, line, ply }) => lines[line].slice(0, ply);

function addressOf(analysis) {
  const fields = { rules: analysis.rules, from: analysis.start, moves: played(analysis).join(" ") };
  return new URL(`?${new URLSearchParams(fields)}`, location.href).href;
}

export async function enter(query) {
  const [rules, start, id] = ["rules", "from", "review"].map((name) => query.get(name));
  if (!id) {
    const text = start ? recordOf({ rules, start }, [query.get("moves") ?? ""]) : "";
    return open({ rules, text });
  }
  const here = stillHere();
  const [game, text] = await Promise.all([
    request(pathOf(id)),
    request(`${pathOf(id)}/record`, { read: "text" }),
  ]);
  if (!here()) return;
  await open({ text }, { ...game, id, marks: seatIn(id)?.marks ?? [] });
  if (here()) review();
}

async function open(body, source = null) {
  const here = stillHere();
  const shown = await ask(body);
  if (!here()) return;
  const { rules, start, moves, remarks = [], several } = shown;
  const analysis = { rules, start, lines: [moves], line: 0, ply: moves.length, source };
  Object.assign(analysis, { remarks, opened: shown, collection: several ? body : null });
  show(analysis, shown, { page: "analysis" });
}

function show(analysis, shown, changes = {}) {
  const coach = {};
  const announcement = positionNews(state.analysis?.shown, shown);
  update({ ...changes, analysis: { ...analysis, shown }, coach, announcement, aim: null });
  if (!analysis.source) history.replaceState(null, "", addressOf(analysis));
  if (!shown.outcome) setTimeout(() => coach === state.coach && weigh(coach), PAUSE);
}

async function weigh(coach) {
  coach.thinking = "values";
  update();
  try {
    const text = recordOf(state.analysis, played(state.analysis));
    coach.values = await ask({ text, think: "values" });
  } catch (failure) {
    if (coach === state.coach) state.message = failure.message;
  }
  coach.thinking = null;
  update();
}

// The cursor moves at once, so that quick steps add up; only the last one's answer is shown.
async function goTo(changes) {
  const { lines, line, ply } = Object.assign(state.analysis, changes);
  const here = stillHere();
  const shown = await ask({ text: recordOf(state.analysis, lines[line].slice(0, ply)) });
  const now = state.analysis;
  if (here() && now.lines === lines && now.line === line && now.ply === ply) show(now, shown);
}

function step(by) {
  const { lines, line, ply } = state.analysis;
  return goTo({ ply: Math.max(0, Math.min(ply + by, lines[line].length)) });
}

async function review() {
  const { lines, line, opened } = state.analysis;
  const moves = lines[line];
  const ended = opened.result && String(moves) === String(opened.moves);
  update({ analysis: { ...state.analysis, review: { moves, pending: true } } });
  const fields = Object.entries(opened.seats).map(
    ([mark, { player, name }]) => `${mark}: ${player}\n${mark}-name: ${name}`,
  );
  if (ended) fields.push(`result: ${opened.result}`);
  const text = recordOf(state.analysis, moves, fields.join("\n"));
  const found = await ask({ text, think: "review" }).catch((failure) => {
    update({ message: failure.message });
  });
  if (state.page !== "analysis" || state.analysis.review?.moves !== moves) return;
  update({
    analysis: { ...state.analysis, review: found && { ...found, steps: found.moves, moves } },
  });
  const waiting =
    state.analysis.lines[state.analysis.line] === moves && state.analysis.ply === moves.length;
  if (found?.turning_point && waiting) await goTo({ ply: found.turning_point.number });
}

// The review's step for the move just played, if this is still the line that it was made of.
export function reviewedStep({ review, lines, line, ply }) {
  const same =
    review?.steps && String(review.moves.slice(0, ply)) === String(lines[line].slice(0, ply));
  return same ? review.steps[ply - 1] : undefined;
}

export const actions = {
  async pick(move) {
    const { lines, line, ply } = state.analysis;
    const moves = [...played(state.analysis), move];
    const shown = await ask({ text: recordOf(state.analysis, played(state.analysis)), play: move });
    const goesOn = (each) => String(each.slice(0, ply + 1)) === String(moves);
    let next = goesOn(lines[line]) ? line : lines.findIndex(goesOn);
    if (next < 0) next = ply === lines[line].length ? line : lines.length;
    const grown = [...lines];
    if (!lines[next] || !goesOn(lines[next])) grown[next] = moves;
    show({ ...state.analysis, lines: grown, line: next, ply: ply + 1 }, shown);
  },
  first: () => step(-Infinity),
  back: () => step(-1),
  next: () => step(1),
  last: () => step(Infinity),
  jump({ dataset }) {
    const { lines, review } = state.analysis;
    return goTo({ line: Math.max(lines.indexOf(review.moves), 0), ply: Number(dataset.ply) });
  },
  line: ({ dataset }) =>
    goTo({ line: Number(dataset.line), ply: state.analysis.lines[dataset.line].length }),
  reviewLine: () => void review(),
  share: () => share(addressOf(state.analysis), document.getElementById("address")),
  load: ({ elements }) => open({ rules: elements.rules.value, text: elements.text.value }),
  choose: ({ elements }) =>
    open({ ...state.analysis.collection, number: elements.number.valueAsNumber }),
  async file({ files: [file] }) {
    if (!file) return;
    if (file.size > LARGEST_FILE) throw new Error("a game file has at most 100,000 bytes");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    await open({ rules: state.analysis.rules, file: data });
  },
  // After a mistake, from before it. Everyone keeps their name and their side.
  retry() {
    const { rules, shown, source } = state.analysis;
    const mistake = reviewedStep(state.analysis);
    const { position, turn } = mistake?.mistake ? mistake : shown;
    const mark = source?.marks.length === 1 ? source.marks[0] : turn;
    const opponent = !source || source.opponent === "friend" ? "best" : source.opponent;
    const other = source?.opponent === opponent && source.seats[mark === "X" ? "O" : "X"].name;
    const names = { name: source?.seats[mark].name ?? "", opponent_name: other || "" };
    return begin({ rules, from: position, mark, opponent, ...names });
  },
};
