// The cycle through a back-link, and a trace that descends along it, pieced together from the kernel's slopes.
/* exported Cycles */
"use strict";

/**
 * The labels on a shortest path, or null if there is none.
 * @template Label
 * @param {number} start
 * @param {number} goal
 * @param {(state: number) => [Label, number][]} moves
 */
function shortestPath(start, goal, moves) {
  /** @type {Map<number, [Label, number] | null>} */
  const cameBy = new Map([[start, null]]);
  for (const state of cameBy.keys()) {
    if (state === goal) {
      const labels = [];
      for (let step = cameBy.get(goal); step; step = cameBy.get(step[1])) labels.push(step[0]);
      return labels.reverse();
    }
    for (const [label, next] of moves(state)) {
      if (!cameBy.has(next)) cameBy.set(next, [label, state]);
    }
  }
  return null;
}

/**
 * Slopes that lead from a measure back to itself and fall on the way. They may go round more than once.
 * @param {Passage[]} lap
 * @param {number} measure
 */
function descendingTrace(lap, measure) {
  /** @type {(at: number, position: number, fallen: boolean) => number} */
  const stateOf = (at, position, fallen) => 2 * (at * lap.length + position) + Number(fallen);
  return shortestPath(stateOf(measure, 0, false), stateOf(measure, 0, true), (state) => {
    const position = Math.floor(state / 2) % lap.length;
    const at = Math.floor(state / 2 / lap.length);
    return lap[position].slopes
      .filter((slope) => slope.from === at)
      .map((slope) => [slope, stateOf(slope.to, (position + 1) % lap.length, slope.strict || state % 2 === 1)]);
  });
}

class Cycles {
  /** @param {Proof} proof */
  constructor(proof) {
    this.proof = proof;
    /** @type {Map<number, [Passage, number][]>} */
    this.leaving = new Map();
    for (const passage of proof.passages) {
      const [first, last] = [passage.nodes[0], passage.nodes[passage.nodes.length - 1]];
      if (!this.leaving.has(first)) this.leaving.set(first, []);
      this.leaving.get(first)?.push([passage, last]);
    }
  }

  /**
   * Null if the link lies on no cycle.
   * @param {number} bud
   * @param {number} companion
   * @returns {Cycle | null}
   */
  through(bud, companion) {
    const closing = this.proof.passages.find(
      ({ nodes }) => nodes[nodes.length - 2] === bud && nodes[nodes.length - 1] === companion,
    );
    const opening = closing && shortestPath(companion, closing.nodes[0], (node) => this.leaving.get(node) ?? []);
    if (!closing || !opening) return null;
    const lap = [...opening, closing];
    /** @type {Cycle} */
    const cycle = {
      nodes: lap.flatMap((passage) => passage.nodes.slice(0, -1)),
      measure: null,
      atoms: new Map(),
      descents: new Set(),
    };
    for (const [measure, text] of (this.proof.nodes[companion].measures ?? []).entries()) {
      const trace = descendingTrace(lap, measure);
      if (!trace) continue;
      cycle.measure = text;
      trace.forEach((slope, step) => {
        const { nodes } = lap[step % lap.length];
        nodes.forEach((node, at) => cycle.atoms.set(node, new Set([...(cycle.atoms.get(node) ?? []), ...slope.atoms[at]])));
        for (const at of slope.descents) cycle.descents.add(nodes[at]);
      });
      break;
    }
    return cycle;
  }
}
