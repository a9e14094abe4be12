// Draws a position as a grid. It knows no rules: the server says what is legal and who won.

import { element } from "./dom.js";
import { gridShape, layer, pieceShape, smallBoardShape, strokeShape, upTo } from "./shapes.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function withRole(role, made) {
  made.setAttribute("role", role);
  return made;
}

function unspoken(className, texts) {
  const made = element("div", { className }, ...texts.map((text) => element("span", {}, text)));
  made.setAttribute("aria-hidden", true);
  return made;
}

const FORBIDDEN = { text: "!", spoken: "forbidden", tone: "forbidden" };

const classes = (flags) => Object.keys(flags).filter((name) => flags[name]);

export class Board {
  constructor(frame) {
    this.frame = frame;
    frame.addEventListener("keydown", (event) => this.#navigate(event));
    frame.addEventListener("pointerover", ({ target }) => this.#point(target.closest(".cell")));
    frame.addEventListener("pointerleave", () => this.#point(null));
  }

  // `labels` maps "row,col" to the `text`, `spoken` and `tone` of a free cell.
  // `pending` is a move that the server has not confirmed yet.
  show(shown, { active, hinted, aim, labels, pending }) {
    const { position, drawing, legal_moves, moves, turn, outcome } = shown;
    const grid = position.split(":")[0].split("/");
    const { block, falls, names } = drawing;
    const across = block && grid[0].length / block;
    this.#build(drawing);
    this.frame.dataset.turn = turn;
    const nameOf = ([row, col]) => names.cells[row * this.columns + col];
    const sets = [drawing.leaving, drawing.lit, drawing.forbidden, legal_moves];
    const [leaving, lit, forbidden, legal] = sets.map((cells) => new Set(cells.map(String)));
    const last = String(pending ?? moves.at(-1));
    for (const [key, cell] of this.cells) {
      const [row, col] = key.split(",").map(Number);
      const mark = grid[row][col].replace("-", "") || (key === String(pending) ? turn : "");
      const label = mark ? undefined : forbidden.has(key) ? FORBIDDEN : labels.get(key);
      this.#fill(cell, mark, label, key === last);
      const looks = { open: legal.has(key), leaving: leaving.has(key), last: key === last };
      Object.assign(looks, { hinted: key === String(hinted), aimed: key === String(aim) });
      Object.assign(looks, { pending: key === String(pending), lit: lit.has(key) });
      cell.className = ["cell", mark, ...classes(looks)].join(" ");
      // Where marks fall, every cell of a column stands for the one that is open.
      const move = falls ? (legal_moves.find((each) => each[1] === col) ?? [0, col]) : [row, col];
      cell.dataset.move = move;
      cell.dataset.playable = Boolean(active) && !pending && legal.has(String(move));
      const board = block && Math.floor(row / block) * across + Math.floor(col / block);
      const owner = block && drawing.boards[board];
      const notes = [
        label?.spoken,
        block && `in ${names.boards[board]}`,
        owner && `won by ${owner}`,
        block && !outcome && !mark && !owner && !legal.has(key) && "closed",
        lit.has(key) && "in the line",
        leaving.has(key) && "vanishes next",
        move[0] !== row && legal.has(String(move)) && `drops to ${nameOf(move)}`,
      ];
      const name = [nameOf([row, col]).replace(/^row/, "Row"), mark || "empty", ...notes].filter(
        Boolean,
      );
      cell.setAttribute("aria-label", name.join(", "));
    }
    this.#overlay(drawing, across);
    if (last !== this.last) this.#reveal(this.cells.get(last));
    if (String(hinted) !== this.hinted) this.#reveal(this.cells.get(String(hinted)));
    Object.assign(this, { last, hinted: String(hinted) });
    this.#point(this.pointed);
  }

  // Marks the cell that a click would fill, which is not the one under the pointer if marks fall.
  #point(cell) {
    this.pointed = cell;
    this.frame.querySelector(".pointed")?.classList.remove("pointed");
    if (cell?.dataset.playable === "true")
      this.cells.get(cell.dataset.move)?.classList.add("pointed");
  }

  // It scrolls the board, but never the page.
  #reveal(cell) {
    if (!cell) return;
    const scroller = this.frame.parentElement;
    const [box, view] = [cell, scroller].map((each) => each.getBoundingClientRect());
    // A cell's width of margin, since the names of rows and columns cover the edge.
    if (box.left - box.width < view.left || box.right > view.right)
      scroller.scrollLeft += box.left - view.left - view.width / 2;
    if (box.top - box.height < view.top || box.bottom > view.bottom)
      scroller.scrollTop += box.top - view.top - view.height / 2;
  }

  #navigate(event) {
    if (!event.target.dataset.cell) return;
    const [row, col] = event.target.dataset.cell.split(",").map(Number);
    const ends = {
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? this.rows - 1 : row, this.columns - 1],
    };
    const step = STEPS[event.key];
    const target = step ? [row + step[0], col + step[1]] : ends[event.key];
    if (!target) return;
    event.preventDefault();
    this.cells.get(String(target))?.focus();
  }

  #fill(cell, mark, label, fresh) {
    if (mark && cell.classList.contains(mark)) return; // redrawing would replay its animation
    cell.replaceChildren();
    if (mark) cell.appendChild(pieceShape(mark, this.look)).classList.toggle("fresh", fresh);
    else if (label) cell.append(element("span", { className: label.tone }, label.text));
  }

  #overlay({ strokes, boards, block }, across) {
    const wanted = new Map(strokes.map((ends) => [String(ends), () => strokeShape(ends)]));
    boards.forEach((mark, at) => {
      if (mark) wanted.set(`${mark}${at}`, () => smallBoardShape(mark, at, block, across));
    });
    for (const child of [...this.top.children])
      if (!wanted.delete(child.dataset.key)) child.remove();
    for (const [key, make] of [...wanted].reverse()) this.top.appendChild(make()).dataset.key = key;
  }

  #build({ look, names, block, layer_width }) {
    const size = `${look} ${names.rows} ${names.columns} ${block} ${layer_width}`;
    if (this.size === size) return;
    const [rows, columns] = [names.rows.length, names.columns.length];
    Object.assign(this, { look, rows, columns, size, cells: new Map() });
    const grid = withRole("grid", element("div", { id: "board" }));
    grid.setAttribute("aria-label", "Board");
    const width = layer_width || columns;
    const line = (row, left) => upTo(width, (col) => this.#cell(row, left + col));
    const lines = (left) =>
      upTo(rows, (row) => withRole("row", element("div", {}, ...line(row, left))));
    const edges = (left) => [
      unspoken("columns", names.columns.slice(left, left + width)),
      unspoken("rows", names.rows),
    ];
    const oneLayer = (at) => {
      const parts = [
        unspoken("name", [`Layer ${at + 1}`]),
        ...edges(at * width),
        ...lines(at * width),
      ];
      return withRole("rowgroup", element("div", { className: "layer" }, ...parts));
    };
    grid.append(...(layer_width ? upTo(columns / width, oneLayer) : lines(0)));
    this.top = layer(columns, rows);
    const drawn = layer_width ? [] : [gridShape(look, rows, columns, block), this.top];
    const field = element("div", { id: "field" }, grid, ...drawn);
    this.frame.replaceChildren(...(layer_width ? [] : edges(0)), field);
    const looks = { large: Math.max(rows, width) > 6, divided: block, layered: layer_width };
    looks.outlined = look === "marks" && (looks.large || Math.min(rows, columns) < 3);
    this.frame.className = classes(looks).join(" ");
    this.frame.dataset.look = look;
    this.frame.style.setProperty("--rows", rows);
    this.frame.style.setProperty("--columns", width);
  }

  // Tab visits every cell of a small board; a larger one is one stop, crossed by arrow keys.
  #cell(row, col) {
    const cell = withRole("gridcell", element("button"));
    Object.assign(cell.dataset, { do: "pick", cell: [row, col] });
    cell.style.setProperty("--row", row);
    if (this.rows * this.columns > 9) {
      cell.tabIndex = row === this.rows >> 1 && col === this.columns >> 1 ? 0 : -1;
      cell.onfocus = () => {
        for (const each of this.cells.values()) each.tabIndex = each === cell ? 0 : -1;
      };
    }
    this.cells.set(`${row},${col}`, cell);
    return cell;
  }
}
