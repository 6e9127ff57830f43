// A proof to walk through: selecting a node shows its line, its rule and its heap, and a back-link its cycle.
/* global html, button, counted, onPlainClick, conjuncts, pretty, copyable, Cycles, TreeShape, TreeDrawing */
/* exported showSymbolicHeap, ProofView */
"use strict";

const MOST_BUTTONS = 24;

/**
 * One box for each atom. Names that the heap equates stand for one address.
 * @param {DrawnHeap} heap
 * @param {Set<number> | undefined} traced
 * @returns {Box[]}
 */
function symbolicBoxes({ atoms, equalities }, traced) {
  /** @type {Map<string, string[]>} */
  const classes = new Map();
  /** @type {(name: string) => string[]} */
  const equalTo = (name) => classes.get(name) ?? [name];
  for (const [left, right] of equalities) {
    const merged = [...new Set([...equalTo(left), ...equalTo(right)])];
    for (const name of merged) classes.set(name, merged);
  }
  return atoms.map(({ text, cell, record, root, slots }, position) => {
    const names = root === null || equalTo(root).some((name) => name === "nil" || name === "NULL") ? [] : equalTo(root);
    return {
      address: names[0] ?? null,
      kind: cell ? "cell" : "predicate",
      names: cell ? names : names.filter((name) => name !== root),
      title: cell ? (record ?? null) : pretty(text),
      slots: slots.map((slot) => ({ ...slot, address: equalTo(slot.value)[0] })),
      mark: traced?.has(position) ? "lit" : null,
    };
  });
}

/**
 * @param {HeapPanel} panel
 * @param {string} title
 * @param {DrawnHeap} heap
 * @param {Set<number>} [traced]
 */
function showSymbolicHeap(panel, title, heap, traced) {
  const drawn = new Set(["emp", ...heap.atoms.map((atom) => atom.text)]);
  panel.show(title, symbolicBoxes(heap, traced), conjuncts(heap.heap).filter((part) => !drawn.has(part)).map(pretty));
}

/** @implements {View} */
class ProofView {
  /**
   * @param {Proof} proof
   * @param {Panels} panels
   */
  constructor(proof, panels) {
    this.proof = proof;
    this.panels = panels;
    this.shape = new TreeShape(proof);
    this.cycles = new Cycles(proof);
    this.tree = new TreeDrawing(this.shape);
    this.buds = this.shape.rows.filter((node) => this.shape.targets(node).length > 0);
    this.tree.selected = proof.stuck ?? 0;
    this.element = this.tree.element;
    onPlainClick(this.element, "[data-node]", (item) => {
      const node = Number(item.getAttribute("data-node"));
      if (item.matches(".toggle")) this.toggle(node);
      else this.select(node);
    });
    this.name = proof.stuck === undefined ? "Proof" : "Partial proof";
    this.title = `${this.name}: ${counted(proof.nodes.length, "node")}`;
    this.controls = [
      ...(this.buds.length > 0 ? [button("Next back-link", () => this.selectNext(this.buds), "Next back-link (B)")] : []),
      button("Collapse", () => this.setAll(true)),
      button("Expand", () => this.setAll(false)),
    ];
  }

  resume() {
    this.select(this.tree.selected);
  }

  redraw() {
    this.tree.scrollTo(this.tree.selected, []);
  }

  /** @param {PlaceTest} isThere */
  goTo(isThere) {
    this.selectNext([...this.shape.order.keys()].filter((node) => isThere(this.proof.nodes[node].location)));
  }

  /**
   * Selects the first candidate below the selection, or else the topmost.
   * @param {number[]} candidates From the top down.
   */
  selectNext(candidates) {
    /** @type {(node: number) => number} */
    const row = (node) => this.shape.order.get(node) ?? 0;
    if (candidates.length > 0) this.select(candidates.find((node) => row(node) > row(this.tree.selected)) ?? candidates[0]);
  }

  /** @param {boolean} collapsed */
  setAll(collapsed) {
    this.shape.setAll(collapsed);
    this.tree.light(null);
    this.select(this.shape.standIn(this.tree.selected));
  }

  /** @param {number} node */
  toggle(node) {
    this.shape.toggle(node);
    this.select(node);
  }

  keys() {
    const { rows, rowOf, collapsed, parents } = this.shape;
    const node = this.tree.selected;
    const { premises, link, lemmas } = this.proof.nodes[node];
    /** @type {(by: number) => void} */
    const move = (by) => this.select(rows[Math.max(0, Math.min(rows.length - 1, (rowOf.get(node) ?? 0) + by))]);
    const isOpen = premises.length > 0 && !collapsed.has(node);
    const [first, last] = this.tree.rowsInSight();
    return {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(Math.max(1, last - first)),
      PageUp: () => move(-Math.max(1, last - first)),
      Home: () => move(-rows.length),
      End: () => move(rows.length),
      ArrowLeft: () => (isOpen ? this.toggle(node) : this.select(parents[node] ?? node)),
      ArrowRight: () => (collapsed.has(node) ? this.toggle(node) : this.select(premises[0] ?? node)),
      " ": () => this.toggle(node),
      Enter: () => this.select(link ?? lemmas[0] ?? node),
      b: () => this.selectNext(this.buds),
    };
  }

  /**
   * The cycle to light: the one that the node closes, or else the lit one while the selection stays on it.
   * @param {number} node
   * @returns {Cycle | null}
   */
  cycleAt(node) {
    const failed = this.proof.cycle ?? [];
    if (failed.includes(node)) {
      if (this.tree.cycle?.nodes === failed) return this.tree.cycle;
      return { nodes: failed, measure: null, atoms: new Map(), descents: new Set() };
    }
    const [companion] = this.shape.targets(node);
    if (companion !== undefined) return this.cycles.through(node, companion);
    return this.tree.successors.has(node) ? this.tree.cycle : null;
  }

  /** @param {number} node */
  select(node) {
    const cycle = this.cycleAt(node);
    const newlyLit = cycle && cycle !== this.tree.cycle ? cycle.nodes : [];
    this.shape.reveal([node, ...newlyLit]);
    this.tree.selected = node;
    this.tree.light(cycle);
    this.tree.scrollTo(node, newlyLit);

    const chosen = this.proof.nodes[node];
    const { source, heap, account } = this.panels;
    source.show(chosen.location, cycle?.nodes.map((other) => this.proof.nodes[other].location));
    if (chosen.rule === "L.Or") heap.show(`Heap at node ${node}`, [], [], "Each premise has a heap of its own");
    else showSymbolicHeap(heap, `Heap at node ${node}`, chosen, cycle?.atoms.get(node));
    const procedure = cycle && this.recursionOf(cycle);
    const loop = cycle && !procedure ? this.loopOf(cycle) : undefined;
    const details = this.details(node, cycle, loop, procedure);
    if (cycle) account.show(details, [loop ?? []].flat(), [procedure ?? []].flat());
    else account.show(details);
  }

  /**
   * The first procedure whose entry lies on the cycle.
   * @param {Cycle} cycle
   */
  recursionOf(cycle) {
    const entries = new Set(cycle.nodes.map((node) => this.proof.nodes[node].procedure));
    return this.panels.account.procedures.find((_, position) => entries.has(position));
  }

  /**
   * The outermost loop whose head lies on the cycle. A lemma's cycle has none.
   * @param {Cycle} cycle
   */
  loopOf(cycle) {
    const heads = new Set(cycle.nodes.map((node) => this.proof.nodes[node].loop));
    return this.panels.account.loops.find((_, position) => heads.has(position));
  }

  /**
   * @param {string} label
   * @param {number[]} nodes
   */
  references(label, nodes) {
    const buttons = nodes.slice(0, MOST_BUTTONS).map((node) => button(String(node), () => this.select(node)));
    return nodes.length > 0 ? [label, ...buttons, nodes.length > MOST_BUTTONS ? " … " : " "] : [];
  }

  /**
   * @param {number} node
   * @param {Cycle | null} cycle
   * @param {LoopAccount | null | undefined} loop
   * @param {ProcedureAccount | null | undefined} procedure
   */
  details(node, cycle, loop, procedure) {
    const { heap, goal, rule, sentence, premises, link, lemmas } = this.proof.nodes[node];
    const parts = [html("h2", {}, [`Node ${node}: ${rule}`])];
    if (loop?.termination && cycle?.measure) {
      parts.push(html("p", { class: "cycle reason" }, [`This cycle is a round of the loop at line ${loop.location.line}, which ends because ${loop.termination}.`]));
    }
    if (procedure?.termination && cycle?.measure) {
      parts.push(html("p", { class: "cycle reason" }, [`This cycle is the recursion of ${procedure.name}, which ends because ${procedure.termination}.`]));
    }
    if (cycle) {
      const account =
        cycle.measure === null
          ? ["No measure was found that falls round this cycle."]
          : [`In the terms of node ${cycle.nodes[0]}, ${pretty(cycle.measure)} falls `, ...this.references(cycle.descents.size > 1 ? "at nodes" : "at node", [...cycle.descents])];
      parts.push(html("p", { class: "cycle trace" }, account));
    } else if (link !== null && this.proof.stuck === undefined) {
      parts.push(html("p", {}, ["This link lies on no cycle: it only shares a proof."]));
    }
    const references = [
      ...this.references(premises.length > 1 ? "Premises" : "Premise", premises),
      ...this.references("Companion", link === null ? [] : [link]),
      ...this.references("Uses", lemmas),
    ];
    return [...parts, html("p", {}, [pretty(sentence)]), copyable([heap, `|- ${goal}`], heap), html("p", {}, references)];
  }
}
