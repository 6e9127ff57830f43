// Draws the rows of the proof, with their branches and back-links.
//
// A row wraps, so only the browser knows its height. A window of rows is built and measured; each of the rest counts
// as one line.
/* global html, svg, conjuncts, isComparison, pretty, joined, remPixels, scrollWithin, roundedPath */
/* exported TreeDrawing */
"use strict";

// In units of a sixteenth of a rem. ROW is --row of page.css.
const ROW = 28;
const INDENT = 18;
const LANE = 9;
const ROWS_BUILT = 160;
const SPARE_ROWS = 20;
const WIDEST_INDENT = 0.2; // Of the pane.

class TreeDrawing {
  /** @param {TreeShape} shape */
  constructor(shape) {
    this.shape = shape;
    this.selected = 0;
    /** @type {Cycle | null} */
    this.cycle = null;
    /** @type {Map<number, number>} Each node of the lit cycle, with the one after it. */
    this.successors = new Map();
    this.stuck = new Set([shape.proof.stuck, ...(shape.proof.cycle ?? [])]);
    this.content = html("div", { class: "rows", role: "none" });
    this.element = html("div", { class: "scrolls", role: "tree", tabindex: 0, "aria-label": "Proof" }, [this.content]);
    this.element.addEventListener("scroll", () => this.onScroll());
    this.first = 0; // The window starts at this row.
    /** @type {number[]} The top of each row of the window, and then the bottom of the last. */
    this.tops = [0];
    this.unit = 1; // In pixels.
    this.indent = INDENT;
  }

  /** @param {Cycle | null} cycle */
  light(cycle) {
    this.cycle = cycle;
    this.successors = new Map(cycle?.nodes.map((node, at, nodes) => [node, nodes[(at + 1) % nodes.length]]));
  }

  /** @param {number} row */
  top(row) {
    const nearest = Math.max(0, Math.min(this.tops.length - 1, row - this.first));
    return this.tops[nearest] + (row - this.first - nearest) * ROW;
  }

  /** @param {number} pixels From the top of the first row. */
  rowAt(pixels) {
    let [low, high] = [0, this.shape.rows.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.top(middle) * this.unit <= pixels) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The first and the last. */
  rowsInSight() {
    const { scrollTop, clientHeight } = this.element;
    return [this.rowAt(scrollTop), this.rowAt(scrollTop + clientHeight)];
  }

  /** Moves the window if it nears the rows in sight, and keeps those where they are. */
  onScroll() {
    const [first, last] = this.rowsInSight();
    const covers = this.first <= Math.max(0, first - SPARE_ROWS) && Math.min(this.shape.rows.length, last + SPARE_ROWS) < this.first + this.tops.length;
    if (!covers) this.draw(Math.floor((first + last) / 2));
  }

  /**
   * Brings the node into sight, and with it as many of the others as fit.
   * @param {number} node
   * @param {number[]} others
   */
  scrollTo(node, others) {
    const row = this.shape.rowOf.get(node) ?? 0;
    this.draw(row);
    const lowestFirst = others.flatMap((other) => this.shape.rowOf.get(other) ?? []).sort((left, right) => right - left);
    for (const shown of [...lowestFirst, row]) {
      if (shown >= this.first && shown < this.first + this.tops.length - 1) scrollWithin(this.element, this.content.children[shown - this.first]);
    }
  }

  /** @param {number} node */
  across(node) {
    return this.shape.laneCount * LANE + 1.3 * INDENT + this.shape.levels[node] * this.indent;
  }

  /**
   * @param {number} node
   * @returns {[number, number]}
   */
  centre(node) {
    return [this.across(node), this.top(this.shape.rowOf.get(node) ?? 0) + ROW / 2];
  }

  /** @param {number} middle The row in the middle of the window. */
  draw(middle) {
    const { rows, deepest } = this.shape;
    const [anchor] = this.rowsInSight();
    const offset = this.element.scrollTop / this.unit - this.top(anchor);
    this.unit = remPixels() / 16;
    this.indent = Math.min(INDENT, (WIDEST_INDENT * this.element.clientWidth) / this.unit / deepest);
    this.first = Math.max(0, Math.min(middle - ROWS_BUILT / 2, rows.length - ROWS_BUILT));
    const nodes = rows.slice(this.first, this.first + ROWS_BUILT);
    const built = nodes.map((node) => this.row(node));
    this.content.style.padding = `${(this.first * ROW) / 16}rem 0 ${((rows.length - this.first - nodes.length) * ROW) / 16}rem`;
    this.content.replaceChildren(...built);
    const last = built[built.length - 1];
    this.tops = [...built.map((row) => row.offsetTop), last.offsetTop + last.offsetHeight].map((pixels) => pixels / this.unit);
    this.content.append(this.graph(nodes));
    this.element.scrollTop = (this.top(anchor) + offset) * this.unit;
    this.element.setAttribute("aria-activedescendant", `node-${this.selected}`);
  }

  /** @param {number[]} nodes Those of the window. */
  graph(nodes) {
    const { rows, rowOf, parents } = this.shape;
    /** @type {(node: number) => number} */
    const side = (node) => Math.sign(Math.floor(((rowOf.get(node) ?? NaN) - this.first) / nodes.length));
    const lines = [];
    // Of the many lines that pass by with neither end in the window, one for each place across is enough.
    const passing = new Set();
    /** @type {(from: number, to: number, place: string) => boolean} */
    const shows = (from, to, place) =>
      side(from) * side(to) === 0 || (side(from) * side(to) < 0 && passing.size < passing.add(place).size);
    for (const node of rows) {
      const parent = parents[node];
      if (parent !== undefined && shows(parent, node, `${this.shape.levels[parent]}${this.isLit(parent, node)}`)) {
        lines.push(this.branch(parent, node));
      }
      for (const target of this.shape.targets(node)) {
        const place = `lane ${this.shape.lanes.get(target)}${this.isLit(node, target)}`;
        if (shows(node, target, place)) lines.push(this.link(node, target));
      }
    }
    const [top, height] = [this.tops[0], this.tops[nodes.length] - this.tops[0]];
    const width = this.content.clientWidth / this.unit;
    const graph = svg("svg", { viewBox: `0 ${top} ${width} ${height}`, "aria-hidden": true }, [...lines, ...nodes.map((node) => this.joint(node))]);
    Object.assign(graph.style, { top: `${top / 16}rem`, width: `${width / 16}rem`, height: `${height / 16}rem` });
    return graph;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  isLit(from, to) {
    return this.successors.get(from) === to;
  }

  /**
   * @param {number} parent
   * @param {number} node
   */
  branch(parent, node) {
    const [from, to] = [this.centre(parent), this.centre(node)];
    const style = !this.isLit(parent, node) ? "" : this.cycle?.descents.has(parent) ? " descends" : " lit";
    return svg("path", { d: roundedPath([from, [from[0], to[1]], to]), class: `branch${style}` });
  }

  /**
   * @param {number} bud
   * @param {number} companion
   */
  link(bud, companion) {
    const [from, to] = [this.centre(bud), this.centre(companion)];
    const x = (this.shape.laneCount - (this.shape.lanes.get(companion) ?? 0)) * LANE;
    const d = roundedPath([from, [x, from[1]], [x, to[1]], [to[0] - 7, to[1]]]);
    return svg("g", { "data-node": bud }, [
      svg("path", { d, class: this.isLit(bud, companion) ? "link lit" : "link" }),
      svg("path", { d, class: "link-target" }),
    ]);
  }

  /** @param {number} node */
  joint(node) {
    const [cx, cy] = this.centre(node);
    if (this.shape.proof.nodes[node].premises.length === 0) return svg("circle", { cx, cy, r: 3.5, class: "joint" });
    const d = `M${cx - 3.5},${cy}h7${this.shape.collapsed.has(node) ? `M${cx},${cy - 3.5}v7` : ""}`;
    return svg("g", { class: "toggle", "data-node": node }, [svg("circle", { cx, cy, r: 6.5 }), svg("path", { d })]);
  }

  /**
   * The cells and predicates come first, since the trace runs through them.
   * @param {number} node
   */
  sequent(node) {
    const { heap, goal, atoms, rule } = this.shape.proof.nodes[node];
    const traced = new Set([...(this.cycle?.atoms.get(node) ?? [])].map((atom) => pretty(atoms[atom].text)));
    const parts = conjuncts(heap);
    const spatial = joined(parts.filter((part) => !isComparison(part)).map(pretty), " * ", traced);
    const pure = joined(parts.filter(isComparison).map(pretty), " ∧ ");
    const left = rule === "L.Or" ? [pretty(heap)] : [...spatial, spatial.length > 0 && pure.length > 0 ? " ∧ " : "", ...pure];
    return html("span", { class: "code sequent" }, [...left, " ", html("span", { class: "goal atom" }, [`⊢ ${pretty(goal)}`])]);
  }

  /** @param {number} node */
  row(node) {
    const { proof, trees, depths, collapsed } = this.shape;
    const { rule, link, premises } = proof.nodes[node];
    /** @type {(text: string, style: string) => HTMLElement} */
    const note = (text, style) => html("span", { class: `note ${style}` }, [text]);
    const styles = { bud: link !== null, lit: this.successors.has(node), stuck: this.stuck.has(node) };
    const row = html(
      "div",
      {
        id: `node-${node}`,
        class: ["row", ...Object.entries(styles).flatMap(([name, holds]) => (holds ? [name] : []))].join(" "),
        role: "treeitem",
        "data-node": node,
        "aria-level": depths[node] + 1,
        "aria-selected": node === this.selected,
        ...(premises.length > 0 && { "aria-expanded": !collapsed.has(node) }),
      },
      [
        html("span", { class: "number" }, [String(node)]),
        html("span", { class: "rule" }, [
          ...(depths[node] === 0 && trees[node] > 0 ? [note(proof.titles?.[trees[node]] ?? `Lemma ${trees[node]}`, ""), " "] : []),
          link === null ? rule : `${rule} to ${link}`,
          ...(this.cycle?.descents.has(node) ? [" ", note("▼ descends", "descends")] : []),
          ...(node === proof.stuck ? [" ", note(proof.cycle?.length ? "no descent" : "stuck", "stuck")] : []),
        ]),
        this.sequent(node),
      ],
    );
    row.style.paddingLeft = `${(this.across(node) + 12) / 16}rem`;
    return row;
  }
}
