// Who was winning after each move, in SVG.

import { shape } from "./shapes.js";

// `leads` run from 1, where X wins, to -1. There is one for each position, null if not judged.
export function graphShape(leads, turning, now) {
  const x = (ply) => 6 + (288 * ply) / Math.max(leads.length - 1, 1);
  const y = (ply) => 40 - 32 * leads[ply];
  const points = leads.map((lead, ply) => (lead === null ? "" : `${x(ply)},${y(ply)}`)).join(" ");
  const width = 288 / Math.max(leads.length - 1, 1);
  const jumps = leads.map((_, ply) =>
    shape("rect", { x: x(ply) - width / 2, width, height: 80, "data-do": "jump", "data-ply": ply }),
  );
  return shape(
    "svg",
    { viewBox: "0 0 300 80", role: "img", "aria-label": "Who was winning after each move" },
    shape("path", { class: "axis", d: `M0 40H300${now === undefined ? "" : `M${x(now)} 0V80`}` }),
    shape("polyline", { points }),
    ...(turning ? [shape("circle", { cx: x(turning), cy: y(turning), r: 5 })] : []),
    ...jumps,
  );
}
