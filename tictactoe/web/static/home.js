// The home page: starting a game, and keeping the list of games current.

import { $ } from "./dom.js";
import { go, stillHere } from "./route.js";
import { pathOf, request } from "./server.js";
import { settings } from "./setup.js";
import { state, update } from "./state.js";
import { forgetSeat, keepSeat, noteGame, onSeatChange, seatIn, seats } from "./storage.js";

const AT_ONCE = 10; // games asked about together
const PAUSE = 5000; // milliseconds for each such batch, so a long list costs no more than a short

// What the server last said of each game: its state, "gone" or "unreachable".
let heard = new Map();
let timer;

function list() {
  const games = seats().map((seat) => ({ ...seat, heard: heard.get(seat.id) }));
  const done = ({ game, heard }) => Number(heard === "gone" || Boolean(game?.outcome));
  update({ games: games.sort((a, b) => done(a) - done(b) || (b.seen ?? 0) - (a.seen ?? 0)) });
}

// Only our own answer can say that a game is gone. A proxy's 404 says nothing of it.
const absence = ({ status, ours }) => (status === 404 && ours ? "gone" : "unreachable");

async function ask(ids) {
  const answers = heard;
  const games = await Promise.all(ids.map((id) => request(pathOf(id)).catch(absence)));
  if (answers !== heard) return;
  for (const [at, id] of ids.entries()) {
    heard.set(id, games[at]);
    if (games[at].position && seatIn(id)) noteGame(id, games[at]);
  }
  list();
}

const inSight = () => state.page === "home" && !document.hidden;

async function poll() {
  if (!inSight()) return;
  const [answers, here] = [heard, stillHere()];
  const ids = state.games.map(({ id }) => id);
  for (let at = 0; at < ids.length && here(); at += AT_ONCE) await ask(ids.slice(at, at + AT_ONCE));
  if (answers === heard) timer = setTimeout(poll, PAUSE * (Math.ceil(ids.length / AT_ONCE) || 1));
}

// After any time out of sight, nothing that was heard before counts as current.
function watch() {
  if (state.page !== "home") return;
  clearTimeout(timer);
  heard = new Map();
  list();
  poll();
}

document.addEventListener("visibilitychange", watch);
addEventListener("online", watch);
onSeatChange((id) => {
  if (!inSight()) return;
  if (id && seatIn(id)) ask([id]);
  else list();
});
addEventListener("popstate", () => $("removal").close()); // out of sight, it would block the page

export function enter() {
  update({ page: "home" });
  watch();
  const part = location.hash && $(location.hash.slice(1));
  if (!part) return;
  part.focus({ preventScroll: true });
  if (part.offsetTop > $("setup").offsetTop) part.scrollIntoView(); // it is below, not beside
}

export async function begin(settings) {
  const { id, token, marks } = await request("api/games", { body: settings });
  keepSeat(id, { token, marks });
  await go(`?game=${id}`);
}

export const actions = {
  start: () => begin(settings()),
  remove(button) {
    update({ removing: button.dataset.id });
    $("removal").showModal();
  },
  keep: () => $("removal").close(),
  forget() {
    forgetSeat(state.removing);
    list();
    $("my-games").focus({ preventScroll: true });
  },
};
