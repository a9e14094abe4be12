// Handing a link to someone.

import { update } from "./state.js";

export async function copy(text) {
  // The clipboard's own API is missing on plain HTTP.
  const field = Object.assign(document.createElement("input"), {
    value: text,
    className: "unseen",
  });
  const focused = document.activeElement;
  document.body.appendChild(field).select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  update({ message: copied ? "Copied" : `Copy this: ${text}` });
}
