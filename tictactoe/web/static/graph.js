// Who was winning after each move, in SVG.

import { shape } from "./shapes.js";

// `leads` run from 1, where X wins, to -1. There is one for each position, null if not judged.
export function graphShape(leads, turning, now) {
  const x = (ply) => 6 + (288 * ply) / Math.max(leads.length - 1, 1);
  const y = (ply) => 40 - 32 * leads[ply];
  const joins = (ply) => ply > 0 && leads[ply - 1] !== null;
  const stretch = (lead, ply) =>
    lead === null ? "" : `${joins(ply) ? "L" : "M"}${x(ply)} ${y(ply)}h0`;
  const width = 288 / Math.max(leads.length - 1, 1);
  const jumps = leads.map((_, ply) =>
    shape("rect", { x: x(ply) - width / 2, width, height: 80, "data-do": "jump", "data-ply": ply }),
  );
  return shape(
    "svg",
    { viewBox: "0 0 300 80", role: "img", "aria-label": "Who was winning after each move" },
    shape("path", { class: "axis", d: `M0 40H300M${x(now)} 0V80` }),
    shape("path", { class: "leads", d: leads.map(stretch).join("") }),
    ...(turning ? [shape("circle", { cx: x(turning), cy: y(turning), r: 5 })] : []),
    ...jumps,
  );
}
