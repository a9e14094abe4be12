// A game on the server, and what a player can do in it.

import { deadlinesOf } from "./countdown.js";
import { $ } from "./dom.js";
import { news } from "./game-words.js";
import { lapse, questionOf } from "./question.js";
import { go, stillHere } from "./route.js";
import { pathOf, request, Socket, THINKING } from "./server.js";
import { share } from "./sharing.js";
import { state, update } from "./state.js";
import { forgetSeat, keepSeat, noteGame, seatIn } from "./storage.js";

let socket;
let onMoved; // ends the wait for the answer to a move, when the socket is the quicker

export function leave() {
  socket?.close();
  socket = undefined;
  onMoved?.();
  $("resigning").close(); // or the next screen would be inert behind it
}

export async function enter(id) {
  const here = stillHere();
  const game = await request(pathOf(id));
  if (!here()) return;
  const marks = seatIn(id)?.marks ?? [];
  Object.assign(state, { id, marks, game: null, invitation: null });
  receive(game, { page: "game" });
  listen();
}

function listen() {
  leave();
  const gone = (cause) => {
    leave();
    update({ page: "notice", notice: { text: cause || "This game is no longer here." } });
  };
  socket = new Socket(state.id, seatIn(state.id)?.token, receive, gone);
}

export const reconnect = () => socket?.open();

// What ends when the game's version changes.
const MOMENT = { aim: null, message: "", pending: null, resigning: null, deadlines: {} };

// A screen reader hears only a change, so the same words again get a space that it can't hear.
function announce(text) {
  state.announcement = text === state.announcement ? `${text}\u00a0` : text;
}

function receive(game, changes = {}) {
  const { id, marks, game: before } = state;
  if (game.version < before?.version) return;
  const free = game.seats.X.free || game.seats.O.free;
  if (marks.length || free || seatIn(id)) noteGame(id, game, { seen: Date.now() });
  const moved = game.version !== before?.version;
  const asked = JSON.stringify(game.question) !== JSON.stringify(before?.question);
  const told = before && questionOf(state).text;
  if (moved || asked) state.lapsed = lapse(state, game);
  if (moved) Object.assign(state, MOMENT, { coach: {} });
  if (state.unreachable) Object.assign(state, { message: "", unreachable: false });
  Object.assign(state, { game, deadlines: deadlinesOf(game, state.deadlines), offline: false });
  const { text } = questionOf(state);
  const joined = before && !free && (before.seats.X.free || before.seats.O.free);
  if (moved || joined) announce(`${news(before, game, marks)} ${text}`.trim());
  else if (text && text !== told && (asked || !game.question)) announce(text);
  update(changes);
  if (moved) onMoved?.();
  if (moved) consultValues();
  if (free && marks.length && !state.invitation) invite();
  if (!free && seatIn(id)?.joining) takeSeat("").catch(() => {});
}

async function invite() {
  const here = stillHere();
  const invitation = await request(`${pathOf(state.id)}/invitation`).catch(() => null);
  if (here()) update({ invitation });
}

// The token is ours from the start, so that asking again after a lost answer finds the same seat.
async function takeSeat(name) {
  const { id } = state;
  const random = crypto.getRandomValues(new Uint8Array(24));
  const token = seatIn(id)?.token ?? [...random].map((byte) => (byte + 256).toString(16)).join("");
  keepSeat(id, { token, joining: true });
  try {
    const seat = await request(`${pathOf(id)}/join`, { body: { name, token } });
    keepSeat(id, { ...seat, joining: false });
    if (state.id !== id || state.marks.length) return;
    update({ marks: seat.marks, message: "", announcement: news(null, state.game, seat.marks) });
    listen();
  } catch (failure) {
    if (failure.status === 409) forgetSeat(id);
    if (!state.marks.length) throw failure;
  }
}

async function act(what, fields = {}) {
  const here = stillHere();
  const { id, game: before } = state;
  // The socket may already have brought something newer at the same version.
  const take = (game) =>
    here() && (game.version > state.game.version || state.offline) && receive(game);
  try {
    const body = { ...fields, version: before.version };
    take(await request(`${pathOf(id)}/${what}`, { body, token: seatIn(id).token }));
  } catch (failure) {
    if (failure.status === 409) await request(pathOf(id)).then(take, () => {});
    if (!here()) return;
    // The server says why a resignation failed; of anything else that is late, only a number.
    const late = failure.status === 409 && state.game.version > before.version && what !== "resign";
    throw late
      ? new Error("the game changed just before that arrived, so it did nothing")
      : failure;
  }
}

async function play(move) {
  const moved = new Promise((resolve) => {
    onMoved = resolve;
  });
  const legal = state.game.legal_moves.some((each) => String(each) === String(move));
  if (legal) update({ pending: move });
  try {
    await Promise.race([act("moves", { row: move[0], col: move[1] }), moved]);
  } catch (failure) {
    if (legal) failure.message = `your move is taken back: ${failure.message}`;
    throw failure;
  } finally {
    update({ pending: null });
  }
}

// With its number, an answer cannot be taken for a new request; with null, nor the other way round.
const answer = (what) => act(what, { question: state.game.question.number });
const ask = (what) => act(what, { question: null });

// An answer that comes after the game has moved on lands in a `coach` that nobody draws.
async function consult(what) {
  const { coach, game, id } = state;
  if (coach[what] || coach.thinking === what) return;
  coach.thinking = what;
  update();
  try {
    const advice = await request(`${pathOf(id)}/${what}`, { patience: THINKING });
    if (advice.version === game.version) coach[what] = advice;
  } catch (failure) {
    if (coach === state.coach) state.message = failure.message;
  }
  coach.thinking = null;
  update();
}

function consultValues() {
  const { game, marks, showValues } = state;
  const mine = !game.outcome && marks.includes(game.turn);
  if (showValues && mine && game.opponent !== "friend") consult("values");
}

export const actions = {
  pick(move) {
    const { game, marks } = state;
    if (game.outcome) throw new Error("the game is over");
    if (!marks.length) throw new Error("you have no seat in this game");
    if (!marks.includes(game.turn)) throw new Error("it is not your turn");
    return play(move);
  },
  join: (form) => takeSeat(form.elements.name.value),
  send: () => share(state.invitation.link, $("link")),
  async cancel() {
    const { id, game } = state;
    const body = { version: game.version };
    await request(`${pathOf(id)}/cancel`, { body, token: seatIn(id).token });
    forgetSeat(id);
    await go("./");
  },
  agree: () => answer(state.game.question.kind),
  decline: () => answer("decline"),
  claim: () => act("claim"),
  hint() {
    delete state.coach.hint; // so that the same words are shown, and read out, again
    consult("hint");
  },
  values() {
    update({ showValues: !state.showValues });
    consultValues();
  },
  undo: () => ask("undo"),
  rematch: () => ask("rematch"),
  resign() {
    const { marks, game } = state;
    update({ resigning: marks.length === 1 ? marks[0] : game.turn });
  },
  stay: () => update({ resigning: null }),
  concede() {
    const mark = state.resigning;
    update({ resigning: null });
    return act("resign", { mark });
  },
  review: () => go(`?review=${encodeURIComponent(state.id)}`),
  async download() {
    const href = URL.createObjectURL(await request(`${pathOf(state.id)}/record`, { read: "blob" }));
    Object.assign(document.createElement("a"), { href, download: "tictactoe-game.txt" }).click();
    setTimeout(() => URL.revokeObjectURL(href), THINKING);
  },
};
