// What this browser remembers. Private windows may refuse storage; it then lasts as the page does.

const fallback = new Map();
const SEAT = "seat ";
// In each seat and in the setup. Format 1 has no number. tests/frozen has a sample of each.
const format = 2;

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

export function remember(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}

export const chosenTheme = () =>
  recall("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export const keepSetup = (setup) => remember("setup", { ...setup, format });
export const storedSetup = () => ({ name: recall("name") ?? "", ...recall("setup") });

// A key for each game, so that two tabs cannot overwrite each other's.
export function seatIn(id) {
  const seat = recall(SEAT + id);
  if (!seat?.game || seat.format) return seat;
  return { ...seat, game: { drawing: { look: "marks" }, ...seat.game } }; // format 1 had no picture
}
export const keepSeat = (id, changes) =>
  remember(SEAT + id, { marks: [], ...seatIn(id), ...changes, format });
export const forgetSeat = (id) => remember(SEAT + id, undefined);

export function seats() {
  const keys = new Set(fallback.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {}
  const ids = [...keys].filter((key) => key.startsWith(SEAT)).map((key) => key.slice(SEAT.length));
  return ids.filter(seatIn).map((id) => ({ id, ...seatIn(id) }));
}

// In another tab. There is no id if all were cleared.
export function onSeatChange(listener) {
  addEventListener("storage", ({ key }) => {
    if (!key || key.startsWith(SEAT)) listener(key?.slice(SEAT.length));
  });
}

// Enough of a game to list it when the server cannot be reached. Whose turn it is would go stale.
export function noteGame(id, { title, position, outcome, score, seats, drawing }, changes = {}) {
  const person = ({ name, player, free }) => ({ name, player, free });
  const game = { title, position, outcome, score, drawing: { look: drawing.look } };
  if (drawing.layer_width) game.drawing.layer_width = drawing.layer_width;
  keepSeat(id, {
    game: { ...game, seats: { X: person(seats.X), O: person(seats.O) } },
    ...changes,
  });
}
