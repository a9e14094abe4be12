// The pieces and the lines, in SVG.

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

// A disc or a stone is the mark on a round ground, which pieces.css paints.
export function pieceShape(mark, look) {
  const piece = layer(1, 1, markShape(mark));
  piece.classList.add("piece", look, mark);
  return piece;
}

export function sideShape(mark, { drawing: { look } }) {
  const piece = pieceShape(mark, look);
  piece.classList.add("side");
  return piece;
}

export function strokeShape([[r1, c1], [r2, c2]]) {
  const [down, right] = [Math.sign(r2 - r1) * 0.33, Math.sign(c2 - c1) * 0.33];
  const d = `M${c1 + 0.5 - right} ${r1 + 0.5 - down}L${c2 + 0.5 + right} ${r2 + 0.5 + down}`;
  const path = (name) => shape("path", { class: name, d, pathLength: 1 });
  return shape("g", {}, path("halo"), path("stroke"));
}

export function smallBoardShape(mark, at, block, across) {
  const [x, y] = [at % across, Math.floor(at / across)];
  const cover = shape("rect", { class: "cover", x: 0.02, y: 0.02, width: 0.96, height: 0.96 });
  const transform = `scale(${block}) translate(${x} ${y})`;
  return shape("g", { transform }, cover, markShape(mark, "translate(-.1 -.1) scale(1.2)"));
}

export const upTo = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export function gridShape(look, rows, columns, block) {
  const parts = { marks: boxes, discs: rack, stones: crossings }[look](rows, columns, block);
  const grid = layer(columns, rows, ...parts);
  grid.classList.add("grid");
  return grid;
}

function rack(rows, columns) {
  const hole = (row, col) => `M${col + 0.1} ${row + 0.5}a.4 .4 0 0 0 .8 0a.4 .4 0 0 0 -.8 0`;
  const holes = upTo(rows, (row) => upTo(columns, (col) => hole(row, col)).join("")).join("");
  const d = `M-1 -1H${columns + 1}V${rows + 1}H-1Z${holes}`;
  return [shape("path", { class: "rack", d })];
}

function crossings(rows, columns) {
  const d = [
    ...upTo(rows, (row) => `M.5 ${row + 0.5}H${columns - 0.5}`),
    ...upTo(columns, (col) => `M${col + 0.5} .5V${rows - 0.5}`),
  ].join("");
  const inset = Math.min(rows, columns) < 13 ? 2.5 : 3.5;
  const stars = [inset, rows - inset].flatMap((y) => [inset, columns - inset].map((x) => [x, y]));
  if (rows % 2 && columns % 2) stars.push([columns / 2, rows / 2]);
  const star = ([cx, cy]) => shape("circle", { class: "star", cx, cy, r: 0.1 });
  return [shape("path", { class: "rule", d }), ...stars.map(star)];
}

function boxes(rows, columns, block) {
  const rules = (count, path) =>
    upTo(count - 1, (at) => {
      const major = block && (at + 1) % block === 0;
      return shape("path", { class: major ? "rule major" : "rule", d: path(at + 1) });
    });
  const lines = [
    ...rules(rows, (y) => `M.04 ${y}H${columns - 0.04}`),
    ...rules(columns, (x) => `M${x} .04V${rows - 0.04}`),
  ];
  return lines.sort((a, b) => a.classList.length - b.classList.length); // the major ones on top
}

// A whole position, small enough for a list. Layers stand two by two.
export function smallPictureShape(position, { look, layer_width }) {
  const grid = position.split(":")[0].split("/");
  const [height, width] = [grid.length, layer_width || grid[0].length];
  const parts = upTo(grid[0].length / width, (at) => {
    const rows = grid.map((row) => row.slice(at * width, (at + 1) * width));
    const transform = `translate(${(at % 2) * (width + 1)} ${(at >> 1) * (height + 1)})`;
    return shape("g", { transform }, ...smallGrid(rows, look));
  });
  const [across, down] = [Math.min(parts.length, 2), Math.ceil(parts.length / 2)];
  const picture = layer(across * (width + 1) - 1, down * (height + 1) - 1, ...parts);
  picture.classList.add("picture");
  picture.dataset.look = look;
  return picture;
}

function smallGrid(grid, look) {
  const [height, width] = [grid.length, grid[0].length];
  const cell = (mark, row, col) => {
    const dot = (name) => shape("circle", { class: name, cx: col + 0.5, cy: row + 0.5, r: 0.44 });
    if (mark === "-") return look === "discs" ? [dot("dot")] : [];
    const sign = markShape(mark, `translate(${col} ${row})`);
    if (look === "marks") return [sign];
    sign.classList.add(look);
    return [dot(`dot ${look} ${mark}`), ...(look === "discs" ? [sign] : [])];
  };
  return [
    shape("rect", { class: "ground", width, height, rx: width / 14 }),
    ...(look === "marks" ? boxes(height, width) : []),
    ...grid.flatMap((line, row) => [...line].flatMap((mark, col) => cell(mark, row, col))),
  ];
}
