// A proof to walk through: selecting a node shows its line, its rule and its heap, and a back-link its cycle.
/* global byId, html, button, counted, conjuncts, pretty, showHeap, Cycles, Outline, TreeDrawing */
/* exported ProofView */
"use strict";

const MOST_BUTTONS = 24;

/**
 * One box for each atom. Names that the heap equates stand for one address.
 * @param {ProofNode} node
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
  return atoms.map(({ text, cell, root, slots }, position) => {
    const names = root === null || equalTo(root).includes("nil") ? [] : equalTo(root);
    return {
      address: names[0] ?? null,
      kind: cell ? "cell" : "predicate",
      names,
      title: cell ? null : pretty(text),
      slots: slots.map((slot) => ({ ...slot, address: equalTo(slot.value)[0] })),
      lit: traced?.has(position) ?? false,
    };
  });
}

/** @implements {View} */
class ProofView {
  /**
   * @param {Proof} proof
   * @param {SourcePanel} source
   */
  constructor(proof, source) {
    this.proof = proof;
    this.source = source;
    this.outline = new Outline(proof);
    this.cycles = new Cycles(proof);
    this.tree = new TreeDrawing(this.outline);
    this.buds = this.outline.rows.filter((node) => this.outline.targets(node).length > 0);
    this.tree.element.addEventListener("click", (event) => this.onClick(event));
    this.tree.element.addEventListener("keydown", (event) => this.onKey(event));

    const title = proof.stuck === undefined ? "Proof" : "Partial proof";
    byId("evidence-title").textContent = `${title}: ${counted(proof.nodes.length, "node")}`;
    byId("controls").replaceChildren(
      ...(this.buds.length > 0 ? [button("Next back-link", () => this.selectNext(this.buds), "Next back-link (B)")] : []),
      button("Collapse", () => this.setAll(true)),
      button("Expand", () => this.setAll(false)),
    );
    byId("list").replaceChildren(this.tree.element);
    this.select(proof.stuck ?? 0);
    this.tree.element.focus();
  }

  redraw() {
    this.tree.draw();
  }

  /** @param {number} line */
  goToLine(line) {
    this.selectNext([...this.proof.nodes.keys()].filter((node) => this.proof.nodes[node].location?.line === line));
  }

  /**
   * Goes round the candidates, one each time.
   * @param {number[]} candidates
   */
  selectNext(candidates) {
    if (candidates.length > 0) this.select(candidates[(candidates.indexOf(this.tree.selected) + 1) % candidates.length]);
  }

  /** @param {boolean} collapsed */
  setAll(collapsed) {
    this.outline.setAll(collapsed);
    this.tree.light(null);
    this.select(this.outline.standIn(this.tree.selected));
  }

  /** @param {number} node */
  toggle(node) {
    this.outline.toggle(node);
    this.select(node);
  }

  /** @param {MouseEvent} event */
  onClick({ target }) {
    const item = target instanceof Element && target.closest("[data-node]");
    if (!item) return;
    const node = Number(item.getAttribute("data-node"));
    if (item.matches(".toggle")) this.toggle(node);
    else this.select(node);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { rows, rowOf, collapsed, parents } = this.outline;
    const node = this.tree.selected;
    const { premises, link, lemmas } = this.proof.nodes[node];
    /** @type {(by: number) => void} */
    const move = (by) => this.select(rows[Math.max(0, Math.min(rows.length - 1, (rowOf.get(node) ?? 0) + by))]);
    const isOpen = premises.length > 0 && !collapsed.has(node);
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(this.tree.rowsInSight()),
      PageUp: () => move(-this.tree.rowsInSight()),
      Home: () => move(-rows.length),
      End: () => move(rows.length),
      ArrowLeft: () => (isOpen ? this.toggle(node) : this.select(parents[node] ?? node)),
      ArrowRight: () => (collapsed.has(node) ? this.toggle(node) : this.select(premises[0] ?? node)),
      " ": () => this.toggle(node),
      Enter: () => this.select(link ?? lemmas[0] ?? node),
      b: () => this.selectNext(this.buds),
      B: () => this.selectNext(this.buds),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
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
    const [companion] = this.outline.targets(node);
    if (companion !== undefined) return this.cycles.through(node, companion);
    return this.tree.successors.has(node) ? this.tree.cycle : null;
  }

  /** @param {number} node */
  select(node) {
    const cycle = this.cycleAt(node);
    const newlyLit = cycle && cycle !== this.tree.cycle ? cycle.nodes : [];
    this.outline.reveal([node, ...newlyLit]);
    this.tree.selected = node;
    this.tree.light(cycle);
    this.tree.scrollTo(node, newlyLit);

    const chosen = this.proof.nodes[node];
    this.source.show(chosen.location, cycle?.nodes.map((other) => this.proof.nodes[other].location));
    const drawn = new Set(["emp", ...chosen.atoms.map((atom) => atom.text)]);
    const facts = conjuncts(chosen.heap).filter((part) => !drawn.has(part));
    const boxes = symbolicBoxes(chosen, cycle?.atoms.get(node));
    if (chosen.rule === "L.Or") showHeap(`Heap at node ${node}`, [], [], "Each premise has a heap of its own");
    else showHeap(`Heap at node ${node}`, boxes, facts.map(pretty));
    byId("details").replaceChildren(...this.details(node, cycle));
  }

  /**
   * @param {string} label
   * @param {number[]} nodes
   */
  references(label, nodes) {
    const jump = (/** @type {number} */ node) => {
      this.select(node);
      this.tree.element.focus();
    };
    const buttons = nodes.slice(0, MOST_BUTTONS).map((node) => button(String(node), () => jump(node)));
    return nodes.length > 0 ? [label, ...buttons, nodes.length > MOST_BUTTONS ? " … " : " "] : [];
  }

  /**
   * @param {number} node
   * @param {Cycle | null} cycle
   */
  details(node, cycle) {
    const { rule, sentence, premises, link, lemmas } = this.proof.nodes[node];
    const parts = [html("h2", {}, [`Node ${node}: ${rule}`]), html("p", {}, [pretty(sentence)])];
    if (cycle) {
      const account =
        cycle.measure === null
          ? ["No measure was found that falls round this cycle."]
          : [`Round this cycle, ${pretty(cycle.measure)} falls `, ...this.references(cycle.descents.size > 1 ? "at nodes" : "at node", [...cycle.descents])];
      parts.push(html("p", { class: "cycle" }, account));
    } else if (link !== null && this.proof.stuck === undefined) {
      parts.push(html("p", {}, ["This link lies on no cycle: it only shares a proof."]));
    }
    const references = [
      ...this.references(premises.length > 1 ? "Premises" : "Premise", premises),
      ...this.references("Companion", link === null ? [] : [link]),
      ...this.references("Uses", lemmas),
    ];
    return [...parts, html("p", {}, references)];
  }
}
