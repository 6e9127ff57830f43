// The shape of the proof tree: which nodes are on view, in what order, and how far in.
/* exported TreeShape */
"use strict";

const DEEPEST_LEVEL = 14;
const MOST_LANES = 6;

class TreeShape {
  /** @param {Proof} proof */
  constructor(proof) {
    this.proof = proof;
    /** @type {(number | undefined)[]} */
    this.parents = Array(proof.nodes.length);
    /** @type {number[]} */
    this.trees = Array(proof.nodes.length);
    /** @type {number[]} Only a choice between premises is indented. */
    this.levels = Array(proof.nodes.length).fill(0);
    /** @type {number[]} */
    this.depths = Array(proof.nodes.length).fill(0);
    proof.roots.forEach((root, tree) => (this.trees[root] = tree));
    // A premise always has a higher number than its conclusion.
    proof.nodes.forEach(({ premises }, node) => {
      for (const premise of premises) {
        this.parents[premise] = node;
        this.trees[premise] = this.trees[node];
        this.depths[premise] = this.depths[node] + 1;
        this.levels[premise] = Math.min(DEEPEST_LEVEL, this.levels[node] + Number(premises.length > 1));
      }
    });
    /** @type {Set<number>} */
    this.collapsed = new Set();
    /** @type {number[]} */
    this.rows = [];
    /** @type {Map<number, number>} */
    this.rowOf = new Map();
    this.arrange();
    /** Each node's row when nothing is collapsed. */
    this.order = new Map(this.rowOf);
    this.deepest = this.levels.reduce((most, level) => Math.max(most, level), 1);
    /** @type {Map<number, number>} The lane in which the links to each companion run. */
    this.lanes = new Map();
    this.laneCount = this.assignLanes();
  }

  /**
   * Where a node links back to: its companion, or the induction hypotheses that it uses.
   * @param {number} node
   */
  targets(node) {
    const { link, lemmas } = this.proof.nodes[node];
    return link !== null ? [link] : lemmas.filter((lemma) => this.trees[lemma] === this.trees[node]);
  }

  arrange() {
    this.rows = [];
    this.rowOf.clear();
    const pending = [...this.proof.roots].reverse();
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      this.rowOf.set(node, this.rows.push(node) - 1);
      if (this.collapsed.has(node)) continue;
      for (const premise of [...this.proof.nodes[node].premises].reverse()) pending.push(premise);
    }
  }

  /** Short links take the inner lanes, and links that overlap take different ones while lanes last. */
  assignLanes() {
    /** @type {Map<number, [number, number]>} */
    const spans = new Map();
    this.rows.forEach((node, row) => {
      for (const target of this.targets(node)) {
        const end = this.rowOf.get(target) ?? row;
        const [first, last] = spans.get(target) ?? [end, end];
        spans.set(target, [Math.min(first, row), Math.max(last, row)]);
      }
    });
    const taken = Array.from({ length: MOST_LANES }, () => new Uint8Array(this.rows.length));
    let count = 0;
    for (const [target, [first, last]] of [...spans].sort(([, a], [, b]) => a[1] - a[0] - (b[1] - b[0]))) {
      const free = taken.findIndex((lane) => !lane.subarray(first, last + 1).includes(1));
      const lane = free < 0 ? MOST_LANES - 1 : free;
      taken[lane].fill(1, first, last + 1);
      this.lanes.set(target, lane);
      count = Math.max(count, lane + 1);
    }
    return count;
  }

  /**
   * Expands whatever hides these nodes.
   * @param {number[]} nodes
   */
  reveal(nodes) {
    const hidden = new Set(nodes.filter((node) => !this.rowOf.has(node)));
    for (const node of hidden) {
      const parent = this.parents[node];
      if (parent === undefined) continue;
      this.collapsed.delete(parent);
      hidden.add(parent);
    }
    if (hidden.size > 0) this.arrange();
  }

  /** @param {number} node */
  toggle(node) {
    if (!this.collapsed.delete(node) && this.proof.nodes[node].premises.length > 0) this.collapsed.add(node);
    this.arrange();
  }

  /** @param {boolean} collapsed */
  setAll(collapsed) {
    const branching = [...this.proof.nodes.keys()].filter((node) => this.proof.nodes[node].premises.length > 1);
    this.collapsed = new Set(collapsed ? branching : []);
    this.arrange();
  }

  /**
   * The node itself, or the collapsed one that hides it.
   * @param {number} node
   */
  standIn(node) {
    while (!this.rowOf.has(node)) node = this.parents[node] ?? 0;
    return node;
  }
}
