// Loaded before a Node game: its chance follows from the seed, and its pauses take no time.
const { createHash } = require("node:crypto");

let draws = 0;
Math.random = () => {
  const hash = createHash("sha256").update(`${process.env.TICTACTOE_SEED} ${draws++}`);
  return hash.digest().readUInt32BE() / 2 ** 32;
};

const plainTimeout = setTimeout;
globalThis.setTimeout = (action, _delay, ...rest) => plainTimeout(action, 0, ...rest);
