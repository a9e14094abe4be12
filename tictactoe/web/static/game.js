// A game on the server, and what a player can do in it.

import { news, questionOf } from "./game-words.js";
import { go, stillHere } from "./route.js";
import { pathOf, request, Socket, THINKING } from "./server.js";
import { share } from "./sharing.js";
import { state, update } from "./state.js";
import { forgetSeat, keepSeat, noteGame, seatIn } from "./storage.js";

let socket;

export function leave() {
  socket?.close();
  socket = undefined;
}

export async function enter(id) {
  const here = stillHere();
  const game = await request(pathOf(id));
  if (!here()) return;
  const marks = seatIn(id)?.marks ?? [];
  Object.assign(state, { id, marks, game: null, invitation: null, resigning: false });
  receive(game, { page: "game" });
  listen();
}

function listen() {
  leave();
  const gone = () => update({ page: "notice", notice: { text: "This game is no longer here." } });
  socket = new Socket(state.id, seatIn(state.id)?.token, receive, gone);
}

export const reconnect = () => socket?.open();

function receive(game, changes = {}) {
  const { id, marks, game: before } = state;
  if (game.version < before?.version) return;
  const free = game.seats.X.free || game.seats.O.free;
  if (marks.length || free || seatIn(id)) noteGame(id, game, { seen: Date.now() });
  const moved = game.version !== before?.version;
  if (moved) Object.assign(state, { coach: {}, aim: null, message: "" });
  if (state.unreachable) Object.assign(state, { message: "", unreachable: false });
  const announcement = news(before, game, marks) ?? state.announcement;
  update({ ...changes, game, announcement, offline: false });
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
  const body = { ...fields, version: state.game.version };
  try {
    const game = await request(`${pathOf(state.id)}/${what}`, {
      body,
      token: seatIn(state.id).token,
    });
    // The socket may already have brought something newer at the same version.
    if (here() && (game.version > state.game.version || state.offline)) receive(game);
  } catch (failure) {
    const game = failure.status === 409 && (await request(pathOf(state.id)));
    if (!game || game.version === body.version) throw failure; // else the game had moved on
    if (here()) receive(game);
  }
}

// An answer that comes after the game has moved on lands in a `coach` that nobody draws.
async function consult(what) {
  const { coach, game, id } = state;
  if (coach[what] || coach.thinking === what) return;
  coach.thinking = what;
  update();
  try {
    const answer = await request(`${pathOf(id)}/${what}`, { patience: THINKING });
    if (answer.version === game.version) coach[what] = answer;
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

const answers = {
  agree: () => act(state.game.proposal.kind),
  decline: () => act("decline"),
  claim: () => act("claim"),
  copy: () => share(state.invitation.link, document.getElementById("link")),
  stay: () => update({ resigning: false }),
  async resign() {
    await act("resign");
    update({ resigning: false });
  },
  async cancel() {
    const { id, game } = state;
    const body = { version: game.version };
    await request(`${pathOf(id)}/cancel`, { body, token: seatIn(id).token });
    forgetSeat(id);
    await go("./");
  },
};

export const actions = {
  pick(move) {
    const { game, marks } = state;
    if (game.outcome) throw new Error("the game is over");
    if (!marks.length) throw new Error("you have no seat in this game");
    if (!marks.includes(game.turn)) throw new Error("it is not your turn");
    return act("moves", { row: move[0], col: move[1] });
  },
  join: (form) => takeSeat(form.elements.name.value),
  yes: () => answers[questionOf(state).yes[1]](),
  no: () => answers[questionOf(state).no[1]](),
  hint: () => void consult("hint"),
  values() {
    update({ showValues: !state.showValues });
    consultValues();
  },
  undo: () => act("undo"),
  resign: () => update({ resigning: true }),
  rematch: () => act("rematch"),
  review: () => go(`?review=${encodeURIComponent(state.id)}`),
  async download() {
    const href = URL.createObjectURL(await request(`${pathOf(state.id)}/record`, { read: "blob" }));
    Object.assign(document.createElement("a"), { href, download: "tictactoe-game.txt" }).click();
    setTimeout(() => URL.revokeObjectURL(href), THINKING);
  },
};
