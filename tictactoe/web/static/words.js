// The sentences that the page shows and speaks.

const other = (mark) => (mark === "X" ? "O" : "X");

// The name of a cell, such as h8, keeps its small letter.
export const sentence = (text) =>
  text &&
  text.replace(/^(?![a-z]+\d)./, (first) => first.toUpperCase()) +
    (/[.…!?]$/.test(text) ? "" : ".");

export function nameOf(game, mark, mine) {
  const { name, player, free } = game.seats[mark];
  if (player !== "human") return name || "Computer";
  if (name) return name;
  if (mine.length === 1) return mine[0] === mark ? "You" : "Friend";
  return free ? "Free seat" : `Player ${mark}`;
}

export function statusOf(game, mine) {
  const { outcome, turn, seats, ending } = game;
  const isMe = (mark) => mine.length === 1 && mine[0] === mark;
  if (outcome) {
    const { winner } = outcome;
    const who = winner && (isMe(winner) ? "You win" : `${nameOf(game, winner, mine)} wins`);
    return `${who ?? "It's a draw"}${ending ? `: ${ending}` : ""}`;
  }
  if (seats[turn].player !== "human") return "The computer is thinking…";
  const free = seats.X.free || seats.O.free;
  if (free && !mine.length) return "You are invited to play";
  if (seats[turn].free) return "Waiting for your friend to join…";
  if (isMe(turn)) return "Your turn";
  return `${mine.length ? "" : "You are watching. "}${nameOf(game, turn, mine)} to move`;
}

export const moveName = ([row, col], { drawing: { names, falls } }) =>
  names.moves[falls ? col : row * names.columns.length + col];

export const aiming = (aim, shown) =>
  shown.legal_moves.some((move) => String(move) === String(aim))
    ? `Tap ${moveName(aim, shown)} again to play it`
    : null;

// What else the last move did, and what the side to move should know.
export function rulesRemark(shown) {
  const { effect, situation, moves, turn, drawing } = shown;
  const last = effect && `${other(turn)} played ${moveName(moves.at(-1), shown)}, which ${effect}`;
  // The open boards are marked, and the last move has named them.
  const parts = last && drawing.block ? [last] : [last, situation];
  return parts.filter(Boolean).map(sentence).join(" ");
}

export function analysisStatus({ shown, ply }) {
  const { outcome, turn, ending } = shown;
  const result = outcome && `${outcome.winner ? `${outcome.winner} wins` : "A draw"}: ${ending}`;
  return `${ply ? `After move ${ply}` : "The start"}. ${result ?? `${turn} to move`}`;
}

export function listing({ game, marks }) {
  if (!game) return ["A game", "not seen since this list began"];
  const rival = marks.length === 1 ? other(marks[0]) : game.seats.X.free ? "O" : "X";
  const { player, free } = game.seats[rival];
  let who = player === "human" ? nameOf(game, rival, marks) : `Computer (${player})`;
  if (game.opponent === "local")
    who = `${nameOf(game, "X", marks)} and ${nameOf(game, "O", marks)}`;
  if (free) who = "An open invitation";
  const asked = game.proposal && !marks.includes(game.proposal.by);
  return [who, `${game.title} · ${asked ? proposalOf(game, marks) : statusOf(game, marks)}`];
}

const WISHES = { undo: "to take back a move", rematch: "for a rematch" };

function proposalOf(game, mine) {
  const { kind, by } = game.proposal;
  return `${mine.includes(by) ? "You asked" : `${nameOf(game, by, mine)} asks`} ${WISHES[kind]}.`;
}

function refusalOf(game, mine) {
  const { declined } = game;
  if (!declined || !mine.includes(declined.by)) return null;
  return `${nameOf(game, other(declined.by), mine)} declined the ${declined.kind}.`;
}

// What stands under the board, with the label and the deed of each of its two buttons.
export function questionOf({ game, marks, resigning, invitation }) {
  if (marks.length === 0) return null;
  const rival = game.seats[other(marks[0])];
  if (resigning && !game.outcome)
    return { text: "Give up this game?", yes: ["Yes, resign", "resign"], no: ["No", "stay"] };
  if (rival.free)
    return { text: "", yes: invitation && ["Copy the link", "copy"], no: ["Cancel", "cancel"] };
  if (game.proposal) {
    const text = proposalOf(game, marks);
    if (marks.includes(game.proposal.by)) return { text, no: ["Withdraw", "decline"] };
    return { text, yes: ["Agree", "agree"], no: ["Decline", "decline"] };
  }
  if (refusalOf(game, marks)) return { text: refusalOf(game, marks) };
  if (game.opponent !== "friend" || rival.online) return null;
  const text = `${nameOf(game, other(marks[0]), marks)} is offline.`;
  if (game.outcome || game.turn === marks[0]) return { text };
  const wait = `After ${game.claim_after / 60} minutes you can claim the game.`;
  return { text: `${text} ${wait}`, no: ["Claim", "claim"] };
}

const whereToPlay = ({ situation }) => (situation ? ` ${sentence(situation)}` : "");

function change(before, now) {
  const last = now.moves.at(-1);
  if (before && now.moves.length < before.moves.length) {
    return before.outcome && !last && before.start !== now.start ? "A new game. " : "Taken back. ";
  }
  if (!last || now.moves.length === before?.moves.length) return "";
  const { names, falls } = now.drawing;
  const name = falls ? moveName(last, now) : names.cells[last[0] * names.columns.length + last[1]];
  return `${other(now.turn)} played ${name}${now.effect ? `, which ${now.effect}` : ""}. `;
}

// For a screen reader: what has happened between two states, or null if nothing has.
export function news(before, game, mine) {
  if (game.version !== before?.version)
    return change(before, game) + sentence(statusOf(game, mine)) + whereToPlay(game);
  return game.proposal ? proposalOf(game, mine) : refusalOf(game, mine);
}

// Stepping back, or opening another game, takes nothing back.
export const positionNews = (before, shown) =>
  (shown.moves.length === before?.moves.length + 1 ? change(before, shown) : "") +
  sentence(analysisStatus({ shown, ply: shown.moves.length })) +
  whereToPlay(shown);

export const commentOn = ({ turn, move, mistake, comment }, shown) =>
  mistake ?? `${turn} played ${moveName(move, shown)}. ${comment}`;

export const LETTERS = "ABC";

export function valuesText({ moves, best }, everyCell, hinted) {
  const estimates = moves.some(({ proven }) => !proven) ? " ~ marks an estimate." : "";
  const legend = everyCell
    ? `Each cell shows its result with best play, and in how many moves.${estimates}`
    : "The letters mark the best moves.";
  if (everyCell && hinted) return [legend];
  if (everyCell) return [legend, ...best.slice(0, 1).map(({ text }) => `Best is ${text}`)];
  return [legend, ...best.map(({ text }, at) => `${LETTERS[at]}. ${text}`)];
}
