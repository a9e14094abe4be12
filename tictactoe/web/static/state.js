// All that the page shows. It changes only through `update`, which draws it again.

export const state = {
  page: "notice", // or "home", "game" or "analysis"
  notice: { text: "Loading…" },
  theme: "light",
  offline: false,
  message: "", // about the last thing tried
  unreachable: false, // whether that message should go when the server is back
  announcement: "",
  aim: null, // the small cell that a finger has touched once
  games: [], // this browser's, for the home page
  removing: null, // the id of the one that the dialog asks about
  preview: "", // the rules of a custom board
  id: null,
  game: null, // as the server last told it
  marks: [], // the seats that this browser holds
  invitation: null,
  pending: null, // my move, shown while the server has not answered
  resigning: null, // the mark that is asked whether to give up, for this version of the game
  lapsed: "", // what came to nothing, and why
  deadlines: {}, // of the running clock and of a claim
  showValues: false,
  coach: {}, // for the position shown: `thinking`, `hint`, `values`
  analysis: null, // `start`, `lines`, `line`, `ply`, `shown`, `opened`, `source`
};

let listener;
export const onUpdate = (render) => {
  listener = render;
};

export function update(changes = {}) {
  Object.assign(state, changes);
  listener(state);
}
