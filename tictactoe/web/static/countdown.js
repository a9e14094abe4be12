// The server's figures, counted down between its messages.

const JITTER = 1000; // milliseconds

// When, by `performance.now()`, the running clock and the wait for a claim will run out.
export function deadlinesOf(game, before = {}) {
  const deadline = (seconds, known) => {
    if (typeof seconds !== "number") return undefined;
    const told = performance.now() + 1000 * seconds;
    // A slow message would put a little time back, and the count would stutter.
    return told > known && told < known + JITTER ? known : told;
  };
  return {
    flag: deadline(game.clock?.[game.clock.running], before.flag),
    claim: deadline(game.claim_in, before.claim),
  };
}

export const secondsUntil = (deadline) => Math.max(deadline - performance.now(), 0) / 1000;

// Rounded up, so that nought means that the time is gone.
export function digits(seconds, { tenths = false } = {}) {
  const count = tenths ? Math.ceil(10 * seconds) / 10 : Math.ceil(seconds);
  const rest = (count % 60).toFixed(tenths ? 1 : 0).padStart(tenths ? 4 : 2, "0");
  return `${Math.floor(count / 60)}:${rest}`;
}
