// A heap as boxes and arrows, running rightwards or downwards, whichever suits the pane.
/* global byId, html, svg, counted, remPixels, scrollWithin, connectedParts, neighboursIn, layOut */
/* exported HeapPanel */
"use strict";

// In units of a sixteenth of a rem.
const LETTER = 8.5;
const LINE_HEIGHT = 22;
const PADDING = 7;
const MOST_BOXES = 60;
// From comfortable to the least that a projector shows. What does not fit then, scrolls.
const SCALES = [1.3, 1.2, 1.1, 1, 0.95];

/**
 * Each box with its title and its slots. A pointer to a box that is not among them is written out.
 * @param {Box[]} boxes
 */
function figuresOf(boxes) {
  /** @type {Figure[]} */
  const figures = boxes.map((box) => ({ box, parts: [] }));
  /** @type {Map<string | null, Figure>} */
  const owners = new Map();
  for (const figure of figures) {
    // A predicate may be empty, so a cell at the same address is the surer target.
    if (figure.box.kind === "cell" || !owners.has(figure.box.address)) owners.set(figure.box.address, figure);
  }
  for (const figure of figures) {
    const { kind, names, title, slots } = figure.box;
    const named = names.join(", ") + (names.length > 0 && title !== null ? ": " : "");
    figure.parts.push({ names: named, text: title ?? "", target: undefined });
    for (const { label, value, address } of slots) {
      const target = owners.get(address);
      if (kind !== "predicate") figure.parts.push({ names: "", text: target ? label : `${label}: ${value}`, target });
      else if (target && target !== figure) figure.parts.push({ names: "", text: value, target });
    }
  }
  return figures;
}

/**
 * As many boxes as a picture holds, from those that matter now outwards, and then from those with names.
 * @param {Box[]} boxes
 */
function boxesInFocus(boxes) {
  if (boxes.length <= MOST_BOXES) return boxes;
  const figures = figuresOf(boxes);
  const neighbours = neighboursIn(figures);
  const near = new Set([...figures.filter(({ box }) => box.mark), ...figures.filter(({ box }) => box.names.length > 0)]);
  for (const figure of near) neighbours.get(figure)?.forEach((other) => near.add(other));
  const kept = new Set([...new Set([...near, ...figures])].slice(0, MOST_BOXES).map(({ box }) => box));
  return boxes.filter((box) => kept.has(box));
}

/**
 * @param {Figure} figure
 * @param {boolean} downwards The parts of a box then stand side by side.
 */
function measure({ parts }, downwards) {
  const widths = parts.map(({ names, text }) => Math.max(2, names.length + text.length) * LETTER + 2 * PADDING);
  return downwards ? { thickness: LINE_HEIGHT, breadths: widths } : { thickness: Math.max(...widths), breadths: parts.map(() => LINE_HEIGHT) };
}

/**
 * @param {Layout} layout
 * @param {boolean} downwards
 */
function drawLayout({ boxes, arrows, origin, size }, downwards) {
  /** @type {(point: Point) => Point} */
  const onScreen = ([along, across]) => (downwards ? [across, along] : [along, across]);
  const drawnBoxes = boxes.map(({ figure: { box, parts }, near, far, borders }) => {
    const [x, y] = onScreen([near, borders[0]]);
    const [width, height] = onScreen([far - near, borders[parts.length] - borders[0]]);
    const texts = parts.flatMap(({ names, text }, part) => {
      const [left, top] = onScreen([near, borders[part]]);
      const words = [svg("tspan", { class: "names" }, [names]), text];
      const label = svg("text", { x: left + PADDING, y: top + LINE_HEIGHT / 2, class: part === 0 ? "title" : "" }, words);
      return part === 0 ? [label] : [svg("path", { d: `M${left},${top}L${onScreen([far, borders[part]])}` }), label];
    });
    const frame = svg("rect", { x, y, width, height, rx: box.kind === "predicate" ? 10 : 2 });
    return svg("g", { class: `box ${box.kind} ${box.mark ?? ""}` }, [frame, ...texts]);
  });
  const drawnArrows = arrows.flatMap((strokes) => {
    const [cx, cy] = onScreen(strokes[0][1]);
    const d = strokes.map(([letter, ...points]) => letter + points.map(onScreen).join(" ")).join("");
    return [svg("circle", { cx, cy, r: 3 }), svg("path", { d, class: "pointer" })];
  });
  const [width, height] = onScreen(size);
  const attributes = { viewBox: `${onScreen(origin)} ${width} ${height}`, role: "img", "aria-label": `A heap of ${counted(boxes.length, "part")}` };
  const picture = svg("svg", attributes, [...drawnBoxes, ...drawnArrows]);
  Object.assign(picture.style, { width: `calc(var(--scale) * ${width / 16}rem)`, height: `calc(var(--scale) * ${height / 16}rem)` });
  return picture;
}

class HeapPanel {
  constructor() {
    this.element = byId("picture");
    /** @type {Figure[][]} */
    this.groups = [];
    this.whenEmpty = "";
  }

  /**
   * @param {string} title
   * @param {Box[]} boxes
   * @param {string[]} facts What the picture does not show.
   * @param {string} whenEmpty
   */
  show(title, boxes, facts, whenEmpty = "No cells") {
    const shown = boxesInFocus(boxes);
    byId("heap-title").textContent = title + (shown.length < boxes.length ? ` (${shown.length} of ${boxes.length} parts)` : "");
    byId("facts").textContent = facts.join(", ");
    this.groups = connectedParts(figuresOf(shown));
    this.whenEmpty = whenEmpty;
    this.redraw();
  }

  /**
   * Rightwards, as lists are drawn, unless that does not fit and downwards fits better.
   * @param {Figure[]} group
   * @param {Point} room
   */
  drawGroup(group, [width, height]) {
    const rightwards = layOut(group, (figure) => measure(figure, false));
    const fit = Math.min(width / rightwards.size[0], height / rightwards.size[1]);
    if (fit >= 1) return drawLayout(rightwards, false);
    const downwards = layOut(group, (figure) => measure(figure, true));
    const isBetter = Math.min(width / downwards.size[1], height / downwards.size[0]) > fit;
    return drawLayout(isBetter ? downwards : rightwards, isBetter);
  }

  redraw() {
    const pane = this.element;
    const unit = remPixels() / 16;
    const pictures = this.groups.map((group) => this.drawGroup(group, [pane.offsetWidth / unit, pane.offsetHeight / unit]));
    pane.replaceChildren(html("div", {}, pictures.length > 0 ? pictures : [html("p", {}, [this.whenEmpty])]));
    for (const scale of SCALES) {
      pane.style.setProperty("--scale", String(scale));
      if (pane.scrollWidth <= pane.clientWidth && pane.scrollHeight <= pane.clientHeight) break;
    }
    const marked = pane.querySelector(".fault") ?? pane.querySelector(".lit");
    if (marked) scrollWithin(pane, marked);
  }
}
