// The explanation: what the selection is, and under it the procedures, the loops and the derived predicates.
/* global byId, html, codeLines, copyable */
/* exported AccountPanel */
"use strict";

/** @param {LoopAccount} loop */
function loopAccount({ location, invariant, termination }) {
  const title = html("h3", {}, [`Loop at line ${location.line}`]);
  if (invariant.length === 0) return [title, html("p", {}, ["It is never reached."])];
  return [
    title,
    ...(termination ? [html("p", {}, [`It ends because ${termination}.`])] : []),
    copyable(invariant.map((state, position) => `${position === 0 ? "invariant" : "\\/"} ${state}`)),
  ];
}

/** @param {ProcedureAccount} procedure */
function procedureAccount({ name, location, text, termination }) {
  const title = html("h3", {}, [`Procedure ${name} at line ${location.line}`]);
  if (text === "") return [title, html("p", {}, ["It is never called."])];
  return [title, ...(termination ? [html("p", {}, [`The recursion ends because ${termination}.`])] : []), copyable(text.split("\n"))];
}

class AccountPanel {
  /** @param {Result} result */
  constructor({ explanation, outline, proof }) {
    this.loops = explanation?.loops ?? [];
    this.procedures = explanation?.procedures ?? [];
    this.definitions = [...new Set([...(explanation?.definitions ?? []), ...(outline?.definitions ?? []), ...(proof?.definitions ?? [])])];
  }

  /**
   * @param {HTMLElement[]} details
   * @param {LoopAccount[]} loops Those that bear on the selection.
   * @param {ProcedureAccount[]} procedures Likewise.
   */
  show(details, loops = this.loops, procedures = this.procedures) {
    const definitions = this.definitions.map((definition) => codeLines(`${definition};`.split(/ (?=\| )/)));
    if (definitions.length > 0) definitions.unshift(html("h3", {}, ["Derived predicates"]));
    byId("details").replaceChildren(...details);
    byId("loops").replaceChildren(html("div", {}, [...procedures.flatMap(procedureAccount), ...loops.flatMap(loopAccount), ...definitions]));
    byId("explanation").scrollTop = 0;
  }
}
