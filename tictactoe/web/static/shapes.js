// The marks and the lines, in SVG.

export function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

export const layer = (columns, rows, ...children) =>
  shape("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": true }, ...children);

export function markShape(mark, transform = "") {
  const strokes =
    mark === "X"
      ? ["M.27 .27L.73 .73", "M.73 .27L.27 .73"].map((d) => shape("path", { d, pathLength: 1 }))
      : [
          shape("circle", {
            cx: 0.5,
            cy: 0.5,
            r: 0.26,
            pathLength: 1,
            transform: "rotate(-90 .5 .5)",
          }),
        ];
  return shape("g", { class: `mark ${mark}`, transform }, ...strokes);
}

export function strokeShape([[r1, c1], [r2, c2]]) {
  const [down, right] = [Math.sign(r2 - r1) * 0.33, Math.sign(c2 - c1) * 0.33];
  const d = `M${c1 + 0.5 - right} ${r1 + 0.5 - down}L${c2 + 0.5 + right} ${r2 + 0.5 + down}`;
  return shape("path", { class: "stroke", d, pathLength: 1 });
}

export function smallBoardShape(mark, at, block, across) {
  const [x, y] = [at % across, Math.floor(at / across)];
  const cover = shape("rect", { class: "cover", x: 0.02, y: 0.02, width: 0.96, height: 0.96 });
  const transform = `scale(${block}) translate(${x} ${y})`;
  return shape("g", { transform }, cover, markShape(mark, "translate(-.1 -.1) scale(1.2)"));
}

export function gridShape(rows, columns, block) {
  const rules = (count, path) =>
    Array.from({ length: count - 1 }, (_, at) => {
      const major = block && (at + 1) % block === 0;
      return shape("path", { class: major ? "rule major" : "rule", d: path(at + 1) });
    });
  const lines = [
    ...rules(rows, (y) => `M.04 ${y}H${columns - 0.04}`),
    ...rules(columns, (x) => `M${x} .04V${rows - 0.04}`),
  ];
  lines.sort((a, b) => a.classList.length - b.classList.length); // the major ones on top
  return layer(columns, rows, ...lines);
}
