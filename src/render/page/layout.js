// Places boxes in ranks with dagre, and routes the arrows between them.
//
// A point is [along, across]: ranks follow each other along. An arrow bends only between two ranks, and passes a
// rank in the lane that dagre keeps free for it, so it never crosses a box.
/* global dagre */
/* exported neighboursIn, connectedParts, layOut */
"use strict";

// In units of a sixteenth of a rem.
const RANK_GAP = 40;
const BOX_GAP = 10;
const LOOP_REACH = 22;
const MARGIN = 4;

/**
 * Each figure's neighbours, whichever way the arrows point.
 * @param {Figure[]} figures
 */
function neighboursIn(figures) {
  const neighbours = new Map(figures.map((figure) => [figure, /** @type {Figure[]} */ ([])]));
  for (const figure of figures) {
    for (const { target } of figure.parts) {
      if (!target) continue;
      neighbours.get(figure)?.push(target);
      neighbours.get(target)?.push(figure);
    }
  }
  return neighbours;
}

/**
 * The groups that arrows join, each in the order in which a walk along the pointers meets its figures.
 * @param {Figure[]} figures
 */
function connectedParts(figures) {
  const targets = new Set(figures.flatMap((figure) => figure.parts.map(({ target }) => (target === figure ? undefined : target))));
  /** @type {Set<Figure>} */
  const walked = new Set();
  /** @type {(figure: Figure | undefined) => void} */
  const walk = (figure) => {
    if (!figure || walked.has(figure)) return;
    walked.add(figure);
    for (const { target } of figure.parts) walk(target);
  };
  [...figures.filter((figure) => !targets.has(figure)), ...figures].forEach(walk);

  const neighbours = neighboursIn(figures);
  /** @type {Figure[][]} */
  const groups = [];
  for (const first of walked) {
    const group = new Set([first]);
    for (const figure of group) neighbours.get(figure)?.forEach((other) => group.add(other));
    groups.push([...walked].filter((figure) => group.has(figure)));
    for (const figure of group) walked.delete(figure);
  }
  return groups;
}

/**
 * The path of an arrow from one side of a box to one side of another.
 * @param {Point} start
 * @param {Point} end
 * @param {[Rank, Rank]} ranks Those of its two ends.
 * @param {[Rank, number][]} lanes Where it passes the ranks between, in order.
 * @returns {Stroke[]}
 */
function route(start, end, [first, last], lanes) {
  const [entry, exit] = start[0] < end[0] ? [0, 1] : [1, 0];
  /** @type {[number, number, number][]} */
  const straights = lanes.map(([rank, across]) => [rank[entry], rank[exit], across]);
  // The last few units are straight, so that the arrow's head faces its box.
  straights.push([last[entry] + (entry === 0 ? -8 : 8), end[0], end[1]]);
  let [along, across] = [first[exit], start[1]];
  /** @type {Stroke[]} */
  const strokes = [["M", start], ["L", [along, across]]];
  for (const [from, to, lane] of straights) {
    const middle = (along + from) / 2;
    strokes.push(["C", [middle, across], [middle, lane], [from, lane]], ["L", [to, lane]]);
    [along, across] = [to, lane];
  }
  return strokes;
}

/**
 * @param {Figure[]} figures One connected part, in the order that connectedParts gives.
 * @param {(figure: Figure) => {thickness: number, breadths: number[]}} measure Along, and across for each part.
 * @returns {Layout}
 */
function layOut(figures, measure) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", ranksep: RANK_GAP, nodesep: BOX_GAP, edgesep: BOX_GAP, marginx: MARGIN, marginy: MARGIN });
  const sizes = figures.map(measure);
  sizes.forEach(({ thickness, breadths }, at) => {
    graph.setNode(`box ${at}`, { width: thickness, height: breadths.reduce((sum, breadth) => sum + breadth) });
  });
  const pointers = figures.flatMap(({ parts }, from) =>
    parts.flatMap(({ target }, part) => (target ? [{ from, part, to: figures.indexOf(target) }] : [])),
  );
  // Dagre sees each edge in the direction of the walk, so a pointer back to a parent keeps the parent in front.
  /** @type {(pointer: (typeof pointers)[0]) => [string, string]} */
  const ends = ({ from, to }) => [`box ${Math.min(from, to)}`, `box ${Math.max(from, to)}`];
  pointers.forEach((pointer, at) => pointer.from !== pointer.to && graph.setEdge(...ends(pointer), {}, `arrow ${at}`));
  dagre.layout(graph);

  /** @type {Map<number, Rank>} By its middle. */
  const ranks = new Map();
  const boxes = figures.map((figure, at) => {
    const { x, y, width, height } = graph.node(`box ${at}`);
    const rank = ranks.get(x) ?? [x, x];
    rank.splice(0, 2, Math.min(rank[0], x - width / 2), Math.max(rank[1], x + width / 2));
    ranks.set(x, rank);
    const borders = [y - height / 2];
    for (const breadth of sizes[at].breadths) borders.push(borders[borders.length - 1] + breadth);
    return { figure, rank, near: x - width / 2, far: x + width / 2, borders };
  });
  /** @type {(box: number, part: number, far: boolean) => Point} */
  const port = (box, part, far) => [far ? boxes[box].far : boxes[box].near, (boxes[box].borders[part] + boxes[box].borders[part + 1]) / 2];

  const arrows = pointers.map((pointer, at) => {
    const { from, part, to } = pointer;
    const start = port(from, part, from <= to);
    if (from === to) {
      const [end, reach] = [port(to, 0, true), start[0] + LOOP_REACH];
      return /** @type {Stroke[]} */ ([["M", start], ["C", [reach, start[1]], [reach + 8, end[1]], [end[0] + 8, end[1]]], ["L", end]]);
    }
    // Two boxes that point at each other get parallel arrows. Any other arrow ends at the box's title.
    const back = figures[to].parts.findIndex(({ target }) => target === figures[from]);
    const end = port(to, back >= 0 && back !== part && part < figures[to].parts.length ? part : 0, to < from);
    const waypoints = graph.edge(...ends(pointer), `arrow ${at}`).points.slice(1, -1);
    const lanes = waypoints.flatMap(({ x, y }) => (ranks.has(x) ? [/** @type {[Rank, number]} */ ([ranks.get(x), y])] : []));
    return route(start, end, [boxes[from].rank, boxes[to].rank], from < to ? lanes : lanes.reverse());
  });
  const points = arrows.flatMap((strokes) => strokes.flatMap(([, ...own]) => own));
  const { width, height } = graph.graph();
  /** @type {(axis: number) => number[]} */
  const reached = (axis) => points.map((point) => point[axis]);
  const top = Math.min(0, ...reached(1).map((across) => across - MARGIN));
  return { boxes, arrows, origin: [0, top], size: [Math.max(width, ...reached(0)), Math.max(height - MARGIN, ...reached(1)) + MARGIN - top] };
}
