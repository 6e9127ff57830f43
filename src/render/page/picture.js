// A heap as boxes and arrows. d3-hierarchy lays out a spanning forest; other arrows run between its rows.
/* global d3, byId, html, svg, counted, roundedPath */
/* exported showHeap */
"use strict";

// In units of a sixteenth of a rem.
const LETTER = 8.5;
const SLOT_HEIGHT = 24;
const PADDING = 9;
const NAMES_HEIGHT = 34;
const COLUMN_GAP = 52;
const ROW_GAP = 26;
const MOST_BOXES = 200;

/**
 * @typedef {object} Figure A box and its place.
 * @property {Box} box
 * @property {{text: string, target: Figure | undefined}[]} rows
 * @property {Figure[]} children
 * @property {number} column
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 */

/** @param {Box[]} boxes */
function figuresOf(boxes) {
  /** @type {Figure[]} */
  const figures = boxes.map((box) => ({ box, rows: [], children: [], column: 0, x: 0, y: 0, width: 0, height: 0 }));
  /** @type {Map<string | null, Figure>} */
  const owners = new Map();
  for (const figure of figures) {
    // A predicate may be empty, so a cell at the same address is the surer target.
    if (figure.box.kind === "cell" || !owners.has(figure.box.address)) owners.set(figure.box.address, figure);
  }
  for (const figure of figures) {
    const { kind, title, slots } = figure.box;
    if (title !== null) figure.rows.push({ text: title, target: undefined });
    for (const { label, value, address } of slots) {
      const target = owners.get(address);
      if (target) figure.rows.push({ text: `${kind === "predicate" ? value : label}  `, target });
      else if (kind !== "predicate") figure.rows.push({ text: `${label}: ${value}`, target });
    }
    figure.width = Math.max(4, ...figure.rows.map((row) => row.text.length)) * LETTER + 2 * PADDING;
    figure.height = Math.max(1, figure.rows.length) * SLOT_HEIGHT;
  }
  return figures;
}

/**
 * Links the figures into trees, starting from those that nothing points to.
 * @param {Figure[]} figures
 */
function spanningForest(figures) {
  const targets = new Set(figures.flatMap((figure) => figure.rows.map((row) => row.target)));
  /** @type {(figure: Figure) => number} */
  const lateness = (figure) => 2 * Number(targets.has(figure)) + Number(figure.box.names.length === 0);
  const reached = new Set();
  const roots = [];
  for (const root of [...figures].sort((left, right) => lateness(left) - lateness(right))) {
    if (reached.has(root)) continue;
    roots.push(root);
    reached.add(root);
    const queue = [root];
    for (const figure of queue) {
      for (const { target } of figure.rows) {
        if (!target || reached.has(target)) continue;
        reached.add(target);
        figure.children.push(target);
        queue.push(target);
      }
    }
  }
  return roots;
}

/**
 * Places the figures, and returns the right edge of each column.
 * @param {Figure[]} figures
 */
function layOut(figures) {
  const pitch = Math.max(...figures.map((figure) => figure.height)) + NAMES_HEIGHT + ROW_GAP;
  const top = { ...figures[0], children: spanningForest(figures) };
  const layout = d3.tree().nodeSize([pitch, 1]).separation(() => 1);
  const laid = layout(d3.hierarchy(top, (figure) => figure.children)).descendants().slice(1);
  const highest = Math.min(...laid.map((node) => node.x));
  /** @type {number[]} */
  const edges = [];
  for (const { data: figure, depth, x } of laid) {
    figure.column = depth - 1;
    figure.x = PADDING + (depth > 1 ? edges[depth - 2] + COLUMN_GAP : 0);
    figure.y = x - highest + NAMES_HEIGHT + 2;
    const namesWidth = figure.box.names.join(", ").length * LETTER;
    edges[figure.column] = Math.max(edges[figure.column] ?? 0, figure.x + Math.max(figure.width, namesWidth));
  }
  return edges;
}

/** @param {Figure} figure */
function drawBox({ box, rows, x, y, width, height }) {
  const parts = [svg("rect", { x, y, width, height, rx: box.kind === "predicate" ? 12 : 2 })];
  rows.forEach(({ text }, row) => {
    const top = y + row * SLOT_HEIGHT;
    if (row > 0) parts.push(svg("line", { x1: x + 1, x2: x + width - 1, y1: top, y2: top }));
    const style = row === 0 && box.title !== null ? "title" : "";
    parts.push(svg("text", { x: x + PADDING, y: top + SLOT_HEIGHT / 2, class: style }, [text]));
  });
  if (box.names.length > 0) {
    parts.push(
      svg("text", { x: x + PADDING, y: y - NAMES_HEIGHT + 8, class: "names" }, [box.names.join(", ")]),
      svg("path", { d: `M${x + PADDING + LETTER / 2},${y - 16}V${y}`, class: "pointer named" }),
    );
  }
  return svg("g", { class: `box ${box.kind}${box.lit ? " lit" : ""}` }, parts);
}

/**
 * @param {Figure} from
 * @param {number} row
 * @param {Figure} to
 * @param {number[]} edges
 */
function drawArrow(from, row, to, edges) {
  // A pointer back to the neighbour on the left goes straight there, unless another arrow is in the way.
  const facing = to.column === from.column - 1 && to.y === from.y ? to.rows[row] : undefined;
  const leftwards = facing !== undefined && (facing.target?.column ?? -1) < to.column;
  const x = leftwards ? from.x : from.x + from.width - PADDING;
  const y = from.y + (row + 0.5) * SLOT_HEIGHT;
  const gap = edges[from.column];
  let d;
  if (leftwards) {
    d = `M${x},${y}H${to.x + to.width}`;
  } else if (to.column === from.column + 1) {
    const [middle, entry] = [gap + COLUMN_GAP / 2, to.y + SLOT_HEIGHT / 2];
    d = `M${x},${y}H${gap}C${middle},${y} ${middle},${entry} ${to.x - PADDING},${entry}H${to.x}`;
  } else {
    // Neighbouring arrows take different lanes, so that they do not merge.
    const lane = 6 * ((from.column + row) % 2);
    const [side, under, entry] = [gap + 10 + lane, to.y + to.height + 16 + lane, to.x + to.width / 2 - 2 * lane];
    d = roundedPath([[x, y], [side, y], [side, under], [entry, under], [entry, to.y + to.height]]);
  }
  return svg("g", {}, [svg("circle", { cx: x, cy: y, r: 3.5 }), svg("path", { d, class: "pointer" })]);
}

/** @param {Box[]} boxes */
function drawHeap(boxes) {
  const figures = figuresOf(boxes);
  const edges = layOut(figures);
  const arrows = figures.flatMap((figure) =>
    figure.rows.flatMap(({ target }, row) => (target ? [drawArrow(figure, row, target, edges)] : [])),
  );
  const width = edges[edges.length - 1] + COLUMN_GAP / 2;
  const height = Math.max(...figures.map((figure) => figure.y + figure.height)) + ROW_GAP;
  const label = `A heap of ${counted(boxes.length, "part")}`;
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, [
    ...figures.map(drawBox),
    ...arrows,
  ]);
  // It fills its panel, but stays between a size that is readable and one that is comical; then it scrolls.
  picture.style.width = `clamp(${(0.7 * width) / 16}rem, 100%, ${(1.3 * width) / 16}rem)`;
  picture.style.height = `clamp(${(0.7 * height) / 16}rem, 100%, ${(1.3 * height) / 16}rem)`;
  return picture;
}

/**
 * @param {string} title
 * @param {Box[]} boxes
 * @param {string[]} facts What the picture does not show.
 * @param {string} whenEmpty
 */
function showHeap(title, boxes, facts, whenEmpty = "No cells") {
  const cut = boxes.length > MOST_BOXES ? ` (the first ${MOST_BOXES} of ${boxes.length} parts)` : "";
  byId("heap-title").textContent = title + cut;
  byId("facts").textContent = facts.join(", ");
  byId("picture").replaceChildren(boxes.length > 0 ? drawHeap(boxes.slice(0, MOST_BOXES)) : html("p", {}, [whenEmpty]));
}
