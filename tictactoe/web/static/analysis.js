// The analysis board: lines of moves from one start, of which the server keeps nothing.

import { $ } from "./dom.js";
import { begin } from "./home.js";
import { inCommon, myMistake, mySide, played, reviewedStep, reviewOf, winsOf } from "./lines.js";
import { stillHere } from "./route.js";
import { pathOf, request, THINKING } from "./server.js";
import { share } from "./sharing.js";
import { state, update } from "./state.js";
import { seatIn } from "./storage.js";
import { other, positionNews } from "./words.js";

const PAUSE = 150; // milliseconds before thinking, so that stepping through costs no searches
const LARGEST_FILE = 100000;
const VERSION = 1; // of the work that is kept in the tab's history

const recordOf = ({ rules, start }, moves, fields = "") =>
  `tictactoe record 1\nrules: ${rules}\nfrom: ${start}\n${fields}\nmoves: ${moves.join(" ")}`;
const ask = (body) =>
  request("api/analysis", { body, patience: body.think ? THINKING : undefined });
const newLine = (moves, more) => ({ moves, leads: [], ...more });

function addressOf(analysis) {
  const fields = { rules: analysis.rules, from: analysis.start, moves: played(analysis).join(" ") };
  return new URL(`?${new URLSearchParams(fields)}`, location.href).href;
}

// Each entry of the history holds its own work, which a reload, Back and Forward bring back.
function keep(how = "replaceState") {
  const { shown, aimedAt, ...work } = state.analysis;
  try {
    history[how]({ version: VERSION, work }, "", work.source ? location.href : addressOf(work));
  } catch {} // a browser may refuse very many in a row; the next one makes up for it
}

export async function enter(query) {
  const here = stillHere();
  const kept = history.state?.version === VERSION && history.state.work;
  const work = kept || (await fromAddress(query));
  const shown = await ask({ text: recordOf(work, played(work)) });
  if (!here()) return;
  const form = $("loader").elements;
  if (!form.text.value) {
    form.rules.value = form.custom.value = work.chosen;
    if (form.rules.selectedIndex < 0) form.rules.value = "custom";
  }
  show(work, shown);
  if (work.reviewing) review(work.reviewing);
}

async function fromAddress(query) {
  const [rules, start, id] = ["rules", "from", "review"].map((name) => query.get(name));
  if (id) {
    const [{ opponent }, text] = await Promise.all([
      request(pathOf(id)),
      request(`${pathOf(id)}/record`, { read: "text" }),
    ]);
    const source = { id, opponent, marks: seatIn(id)?.marks ?? [] };
    return { ...workOf(await ask({ text })), source, reviewing: { line: 0 } };
  }
  const text = start ? recordOf({ rules, start }, [query.get("moves") ?? ""]) : "";
  const work = workOf(await ask({ rules, text }));
  // The first game of the list is where everybody starts, and so is nobody's choice.
  const usual = $("loader").querySelector("[data-summary]").value;
  return { ...work, chosen: start || work.rules === usual ? "" : work.rules };
}

function workOf({ rules, start, moves, seats, result, outcome, ending }) {
  const opened = { moves, seats, result, outcome, ending };
  const cursor = { lines: [newLine(moves)], line: 0, ply: moves.length };
  return { rules, start, opened, ...cursor, remarks: [], chosen: "" };
}

// The work so far stays behind in the history.
async function open(body) {
  const here = stillHere();
  const read = await ask(body);
  const work = workOf(read);
  const shown = read.ended_by ? await ask({ text: recordOf(work, read.moves) }) : read;
  if (!here()) return;
  const notes = (read.remarks ?? []).map((text) => `Note: ${text}`);
  work.remarks = read.read_as ? [`Read as ${read.read_as}`, ...notes] : [];
  Object.assign(work, { chosen: body.rules ?? "", collection: read.several ? body : null });
  if (!body.number) $("chooser").reset();
  show(work, shown, "pushState");
  scrollTo(0, 0);
}

// The only way to another position: the cursor and its board change together, or not at all.
function show(work, shown, how) {
  const coach = {};
  const announcement = positionNews(state.analysis?.shown, shown);
  const analysis = { ...work, shown, aimedAt: null };
  const { leads } = work.lines[work.line];
  if (shown.outcome) leads[work.ply] = { X: 1, O: -1 }[shown.outcome.winner] ?? 0;
  update({ page: "analysis", analysis, coach, announcement, aim: null });
  keep(how);
  if (!shown.outcome) setTimeout(() => coach === state.coach && weigh(coach), PAUSE);
}

async function weigh(coach, longer = false) {
  const { lines, line, ply, shown } = state.analysis;
  coach.thinking = "values";
  update();
  try {
    const text = recordOf(state.analysis, played(state.analysis));
    coach.values = await ask({ text, think: "values", longer });
    lines[line].leads[ply] = coach.values.best[0].value * (shown.turn === "X" ? 1 : -1);
    if (coach === state.coach) keep();
  } catch (failure) {
    if (coach === state.coach) state.message = failure.message;
  }
  coach.thinking = null;
  update();
}

// Asks for a board, and then moves the cursor as `changes` says. The last to ask wins.
async function travel(aimedAt, body, changes) {
  update({ analysis: { ...state.analysis, aimedAt } });
  const wanted = () => state.analysis?.aimedAt === aimedAt;
  try {
    const shown = await ask(body);
    if (wanted()) show({ ...state.analysis, ...changes(state.analysis) }, shown);
  } catch (failure) {
    if (!wanted()) return;
    state.analysis.aimedAt = null;
    throw failure;
  }
}

function goTo(line, ply) {
  const text = recordOf(state.analysis, played({ ...state.analysis, line, ply }));
  return travel({ line, ply }, { text }, () => ({ line, ply }));
}

// Quick steps add up, though the board has not yet followed.
function step(by) {
  const { line, ply } = { ...state.analysis, ...state.analysis.aimedAt };
  return goTo(line, Math.max(0, Math.min(ply + by, state.analysis.lines[line].moves.length)));
}

// Shows the first of `sequel`, played after the ply `from`, in a line that has them all.
function branch(from, sequel, more) {
  const before = played({ ...state.analysis, ply: from });
  const moves = [...before, ...sequel];
  const body = { text: recordOf(state.analysis, before), play: sequel[0] };
  return travel({}, body, ({ lines, line, opened }) => {
    const ply = from + 1;
    const has = (each) =>
      inCommon(moves, each.moves) === moves.length && (!more || each.winner === more.winner);
    const known = has(lines[line]) ? line : lines.findIndex(has);
    if (known >= 0) return { line: known, ply };
    const { moves: old, leads, review } = lines[line];
    const grows = !more && from === old.length && (line > 0 || !opened.result);
    const grown = [...lines];
    const at = grows ? line : lines.length;
    grown[at] = newLine(moves, { ...more, ...(grows && { review }), leads: leads.slice(0, ply) });
    return { lines: grown, line: at, ply };
  });
}

async function review({ line, longer = false }) {
  const { lines, opened } = state.analysis;
  const { moves } = lines[line];
  const fields = Object.entries(opened.seats).map(
    ([mark, { player, name }]) => `${mark}: ${player}\n${mark}-name: ${name}`,
  );
  if (opened.result && !line) fields.push(`result: ${opened.result}`);
  const reviewing = { line, longer };
  update({ analysis: { ...state.analysis, reviewing } });
  keep();
  const wanted = () => state.analysis?.reviewing === reviewing;
  const tell = (failure) => state.analysis && update({ message: failure.message });
  const text = recordOf(state.analysis, moves, fields.join("\n"));
  const found = await ask({ text, think: "review", longer }).catch((failure) => {
    if (wanted()) tell(failure);
  });
  if (!wanted()) return;
  const now = Object.assign(state.analysis, { reviewing: null });
  const turning = found?.turning_point?.number;
  if (found) {
    const { moves: steps, leads, wins, summary, longer } = found;
    now.lines[line].review = { moves, steps, leads, wins, summary, turning, longer };
  }
  update();
  keep();
  const waiting = now.line === line && now.ply === moves.length && !now.aimedAt;
  if (turning && waiting) await goTo(line, turning).catch(tell);
}

function chosenRules() {
  const { rules, custom } = $("loader").elements;
  if (rules.value !== "custom") return rules.value;
  if (!custom.value.trim()) throw new Error("give the other size, such as 6x5k4");
  return custom.value;
}

// Everyone keeps their name and their side.
function playFrom(position, mark) {
  const { rules, source, opened } = state.analysis;
  const opponent = !source || source.opponent === "friend" ? "best" : source.opponent;
  const rival = source?.opponent === opponent ? opened.seats[other(mark)].name : "";
  const names = { name: source ? opened.seats[mark].name : "", opponent_name: rival };
  return begin({ rules, from: position, mark, opponent, ...names });
}

export const actions = {
  pick(move) {
    const { ply, shown } = state.analysis;
    const better = reviewedStep(state.analysis)?.better;
    const instead =
      better && better[1] === move[1] && (shown.drawing.falls || better[0] === move[0]);
    return instead ? branch(ply - 1, [better]) : branch(ply, [move]);
  },
  first: () => step(-Infinity),
  back: () => step(-1),
  next: () => step(1),
  last: () => step(Infinity),
  jump: ({ dataset }) => goTo(state.analysis.line, Number(dataset.ply)),
  line: ({ dataset }) =>
    goTo(Number(dataset.line), state.analysis.lines[dataset.line].moves.length),
  win({ dataset }) {
    const { from, moves, mark } = winsOf(state.analysis, state.coach.values)[dataset.win];
    scrollTo(0, 0); // on a phone, the button is far below the board
    return branch(from, moves, { winner: mark });
  },
  reviewLine: () => void review({ line: state.analysis.line }),
  longer() {
    if (!reviewedStep(state.analysis)) return void weigh(state.coach, true);
    const shown = reviewOf(state.analysis).review;
    review({ line: state.analysis.lines.findIndex((each) => each.review === shown), longer: true });
  },
  share: () => share(addressOf(state.analysis), $("position-link")),
  load: ({ elements }) => open({ rules: chosenRules(), text: elements.text.value, strict: true }),
  empty: () => open({ rules: chosenRules() || state.analysis.rules }),
  choose: ({ elements }) =>
    open({ ...state.analysis.collection, number: elements.number.valueAsNumber }),
  async file(input) {
    const [file] = input.files;
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) throw new Error("a game file has at most 100,000 bytes");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      await open({ rules: chosenRules(), file: data, strict: true });
    } finally {
      input.value = ""; // or picking the same file again would be no change
    }
  },
  retry() {
    const { position, turn } = myMistake(state.analysis);
    return playFrom(position, turn);
  },
  playOn() {
    const { position, turn } = state.analysis.shown;
    return playFrom(position, mySide(state.analysis) ?? turn);
  },
};
