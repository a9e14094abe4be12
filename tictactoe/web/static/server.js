// Requests, and a game's socket. Nothing here waits for ever.

import { update } from "./state.js";

const PATIENCE = 8000; // milliseconds
export const THINKING = 60000;
const HEARTBEAT = 5000;

export const pathOf = (id) => `api/games/${encodeURIComponent(id)}`;

export async function request(path, { body, token, patience = PATIENCE, read = "json" } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const sending = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response, data;
  try {
    response = await fetch(path, { ...sending, signal: abort.signal });
    data = await (response.ok ? response[read]() : response.json().catch(() => ({})));
  } catch {
    throw Object.assign(new Error("the server cannot be reached"), { unreachable: true });
  } finally {
    clearTimeout(timer);
  }
  if (data.spoken) Object.assign(data, data.spoken); // the same words, in the game's own names
  if (response.ok) return data;
  const cause = data.error ?? `the server answered ${response.status}`;
  // A proxy in front of a server that is away has statuses of its own, which say nothing of a game.
  throw Object.assign(new Error(cause), { status: response.status, ours: Boolean(data.error) });
}

export class Socket {
  constructor(id, token, onState, onGone) {
    Object.assign(this, { id, token, onState, onGone });
    this.open();
  }

  open(delay = 250) {
    this.close();
    const address = new URL(`${pathOf(this.id)}/socket`, location.href.replace(/^http/, "ws"));
    const socket = new WebSocket(address);
    let answered = true;
    const lost = () => {
      this.close();
      update({ offline: true });
      this.timer = setTimeout(() => this.open(Math.min(2 * delay, 3000)), delay);
    };
    // A dead connection can look open for minutes, so ask, and expect an answer by the next beat.
    const beat = () => {
      if (!answered) return lost();
      answered = false;
      if (socket.readyState === WebSocket.OPEN) socket.send("ping");
      this.timer = setTimeout(beat, HEARTBEAT);
    };
    socket.onopen = () => socket.send(this.token ?? "");
    socket.onmessage = (message) => {
      [answered, delay] = [true, 250];
      this.onState(JSON.parse(message.data));
    };
    socket.onclose = ({ code, reason }) => (code === 4404 ? this.onGone(reason) : lost());
    this.socket = socket;
    this.timer = setTimeout(beat, HEARTBEAT);
  }

  close() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }
}
