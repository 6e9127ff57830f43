// Draws the rows of the proof that are in sight, with their branches and back-links. The rest is never built.
/* global html, svg, conjuncts, isComparison, pretty, roundedPath */
/* exported TreeDrawing */
"use strict";

// In units of a sixteenth of a rem. ROW is --row of page.css.
const ROW = 28;
const INDENT = 18;
const LANE = 9;
const SPARE_ROWS = 8;

class TreeDrawing {
  /** @param {Outline} outline */
  constructor(outline) {
    this.outline = outline;
    this.selected = 0;
    /** @type {Cycle | null} */
    this.cycle = null;
    /** @type {Map<number, number>} Each node of the lit cycle, with the one after it. */
    this.successors = new Map();
    this.stuck = new Set([outline.proof.stuck, ...(outline.proof.cycle ?? [])]);
    this.content = html("div", { class: "rows", role: "none" });
    this.element = html("div", { class: "scrolls", role: "tree", tabindex: 0, "aria-label": "Proof" }, [this.content]);
    this.element.addEventListener("scroll", () => this.draw());
  }

  /** @param {Cycle | null} cycle */
  light(cycle) {
    this.cycle = cycle;
    this.successors = new Map(cycle?.nodes.map((node, at, nodes) => [node, nodes[(at + 1) % nodes.length]]));
  }

  rowPixels() {
    return (ROW / 16) * parseFloat(getComputedStyle(document.documentElement).fontSize);
  }

  rowsInSight() {
    return Math.floor(this.element.clientHeight / this.rowPixels());
  }

  /**
   * Brings the node into sight, and with it as many of the others as fit.
   * @param {number} node
   * @param {number[]} others
   */
  scrollTo(node, others) {
    const { rows, rowOf } = this.outline;
    this.content.style.height = `${(rows.length * ROW) / 16}rem`;
    const [pixels, height] = [this.rowPixels(), this.element.clientHeight];
    const lowestFirst = others.flatMap((other) => rowOf.get(other) ?? []).sort((left, right) => right - left);
    let scroll = this.element.scrollTop;
    for (const row of [...lowestFirst, rowOf.get(node) ?? 0]) {
      scroll = Math.min(Math.max(scroll, (row + 2) * pixels - height), (row - 1) * pixels);
    }
    this.element.scrollTop = scroll;
    this.draw();
  }

  /**
   * @param {number} node
   * @returns {[number, number]}
   */
  centre(node) {
    const { laneCount, levels, rowOf } = this.outline;
    return [laneCount * LANE + (1.6 + levels[node]) * INDENT, ((rowOf.get(node) ?? 0) + 0.5) * ROW];
  }

  draw() {
    const { rows, rowOf, parents } = this.outline;
    const top = Math.floor(this.element.scrollTop / this.rowPixels());
    const first = Math.max(0, top - SPARE_ROWS);
    const end = Math.min(rows.length, top + this.rowsInSight() + SPARE_ROWS);
    /** @type {(node: number) => number} */
    const side = (node) => Math.sign(Math.floor(((rowOf.get(node) ?? NaN) - first) / (end - first)));
    const inSight = rows.slice(first, end);
    const lines = [];
    // Of the many lines that pass by with neither end in sight, one for each place across is enough.
    const passing = new Set();
    /** @type {(from: number, to: number, place: string) => boolean} */
    const shows = (from, to, place) =>
      side(from) * side(to) === 0 || (side(from) * side(to) < 0 && passing.size < passing.add(place).size);
    for (const node of rows) {
      const parent = parents[node];
      if (parent !== undefined && shows(parent, node, `${this.outline.levels[parent]}${this.isLit(parent, node)}`)) {
        lines.push(this.branch(parent, node));
      }
      for (const target of this.outline.targets(node)) {
        const place = `lane ${this.outline.lanes.get(target)}${this.isLit(node, target)}`;
        if (shows(node, target, place)) lines.push(this.link(node, target));
      }
    }
    const height = (end - first) * ROW;
    const graph = svg("svg", { viewBox: `0 ${first * ROW} 16 ${height}`, "aria-hidden": true }, [
      ...lines,
      ...inSight.map((node) => this.joint(node)),
    ]);
    Object.assign(graph.style, { top: `${(first * ROW) / 16}rem`, width: "1rem", height: `${height / 16}rem` });
    this.content.replaceChildren(...inSight.map((node) => this.row(node)), graph);
    this.element.setAttribute("aria-activedescendant", `node-${this.selected}`);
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
    const x = (this.outline.laneCount - (this.outline.lanes.get(companion) ?? 0)) * LANE;
    const d = roundedPath([from, [x, from[1]], [x, to[1]], [to[0] - 7, to[1]]]);
    return svg("g", { "data-node": bud }, [
      svg("path", { d, class: this.isLit(bud, companion) ? "link lit" : "link" }),
      svg("path", { d, class: "link-target" }),
    ]);
  }

  /** @param {number} node */
  joint(node) {
    const [cx, cy] = this.centre(node);
    if (this.outline.proof.nodes[node].premises.length === 0) return svg("circle", { cx, cy, r: 3.5, class: "joint" });
    const d = `M${cx - 3.5},${cy}h7${this.outline.collapsed.has(node) ? `M${cx},${cy - 3.5}v7` : ""}`;
    return svg("g", { class: "toggle", "data-node": node }, [svg("circle", { cx, cy, r: 6.5 }), svg("path", { d })]);
  }

  /**
   * The cells and predicates come first, since a long row loses its end and the trace runs through them.
   * @param {number} node
   */
  sequent(node) {
    const { heap, goal, atoms, rule } = this.outline.proof.nodes[node];
    const traced = new Set([...(this.cycle?.atoms.get(node) ?? [])].map((atom) => atoms[atom].text));
    const parts = rule === "L.Or" ? [] : conjuncts(heap);
    const spatial = parts
      .filter((part) => !isComparison(part))
      .flatMap((part) => [" * ", traced.has(part) ? html("span", { class: "traced" }, [pretty(part)]) : pretty(part)]);
    const pure = parts.filter(isComparison).flatMap((part) => [" ∧ ", pretty(part)]);
    const left = parts.length > 0 ? [...spatial, ...pure].slice(1) : [pretty(heap)];
    return html("span", { class: "code" }, [...left, html("span", { class: "goal" }, [` ⊢ ${pretty(goal)}`])]);
  }

  /** @param {number} node */
  row(node) {
    const { proof, trees, depths, collapsed } = this.outline;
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
        ...(depths[node] === 0 && trees[node] > 0 ? [note(`Lemma ${trees[node]}`, "")] : []),
        html("span", { class: "rule" }, [link === null ? rule : `${rule} to ${link}`]),
        ...(this.cycle?.descents.has(node) ? [note("▼ descends", "descends")] : []),
        ...(node === proof.stuck ? [note(proof.cycle?.length ? "no descent" : "stuck", "stuck")] : []),
        this.sequent(node),
      ],
    );
    const [x, y] = this.centre(node);
    Object.assign(row.style, { top: `${(y - ROW / 2) / 16}rem`, paddingLeft: `${(x + 12) / 16}rem` });
    return row;
  }
}
