// A witness to step through, with the heap after each step.
/* global html, button, counted, RowList */
/* exported RunView */
"use strict";

const DEEPEST_INDENTED_CALL = 8;

/**
 * The variables in view, the cells and the open calls after some steps. A freed cell stays, without slots.
 * @param {State} initial
 * @param {Step[]} steps
 */
function stateAfter(initial, steps) {
  /** @type {Map<string, string>} */
  const variables = new Map();
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  /** @type {CallFrame[]} */
  let stack = [];
  const enter = (/** @type {Scope} */ scope) => {
    variables.clear();
    for (const { name, value } of scope.variables) variables.set(name, value);
    stack = scope.stack ?? [];
  };
  const start = (/** @type {State} */ state) => {
    enter(state);
    for (const address of cells.keys()) cells.set(address, { address, slots: null });
    for (const cell of state.cells) cells.set(cell.address, cell);
  };
  start(initial);
  for (const { before, variable, cell, call, return: back } of steps) {
    if (before) start(before);
    const scope = call ?? back;
    if (scope) enter(scope);
    if (variable) variables.set(variable.name, variable.value);
    if (cell) cells.set(cell.address, cell);
  }
  return { variables, cells, stack };
}

/**
 * @param {CallFrame[]} stack
 * @param {string} outermost
 */
function stackAccount(stack, outermost) {
  const rows = stack.flatMap(({ call, location, omitted }) => [
    html("li", {}, [html("span", { class: "code" }, [call]), `, called at line ${location.line}`]),
    ...(omitted ? [html("li", {}, [`${counted(omitted, "call")} left out`])] : []),
  ]);
  return rows.length > 0 ? [html("h3", {}, ["Call stack"]), html("ul", { class: "stack" }, [...rows, html("li", {}, [outermost])])] : [];
}

/** @implements {View} */
class RunView {
  /**
   * @param {Result} result
   * @param {Witness} witness
   * @param {Panels} panels
   */
  constructor(result, witness, panels) {
    this.result = result;
    this.witness = witness;
    this.panels = panels;
    /** @type {Step[]} Those that are listed. Row 0 is the initial state, and row i the i-th of them. */
    this.steps = [];
    this.fault = result.verdict === "unsafe" ? witness.steps.at(-1) : undefined;
    // The last change to a faulting cell, if it is the `free` that the fault comes from.
    const change = witness.steps.filter(({ cell }) => cell && witness.faulting.includes(cell.address)).at(-1);
    this.cause = change?.cell?.slots === null ? change : undefined;
    this.list = new RowList("Run", (position) => this.show(this.steps[position - 1]));
    this.list.add("step", ["", "", "The initial state", ""].map((text) => html("span", {}, [text])));
    for (const step of witness.steps) this.append(step);

    this.element = this.list.element;
    this.name = "Run";
    this.title = result.verdict === "diverges" ? "An endless run" : `Run: ${counted(witness.steps.at(-1)?.number ?? 0, "step")}`;
    this.controls = [
      button("Start", () => this.list.select(0), "Start (Home)"),
      button("Back", () => this.list.select(this.list.position - 1), "Back (Left)"),
      button("Step", () => this.advance(), "Step (Right)"),
      button("End", () => this.list.select(Infinity), "End (End)"),
    ];
  }

  resume() {
    this.list.select(this.list.position);
  }

  redraw() {
    this.list.redraw();
  }

  /** @param {PlaceTest} isThere */
  goTo(isThere) {
    this.list.selectNext((position) => isThere(this.steps[position - 1]?.location));
  }

  keys() {
    const advance = () => this.advance();
    return { ...this.list.keys(), ArrowRight: advance, ArrowDown: advance, " ": advance };
  }

  /** @param {Step} step */
  append(step) {
    const interlude = (/** @type {string} */ text) => this.list.element.append(html("div", { class: "interlude", role: "none" }, [text]));
    if (step.omitted) interlude(`${counted(step.omitted, "step")} left out`);
    if (step.number === this.witness.repeats_from) interlude("From here, the run repeats:");
    const from = this.witness.repeats_from ?? Infinity;
    const rounds = (step.number - from) / ((this.witness.steps.at(-1)?.number ?? 0) + 1 - from);
    if (rounds > 0 && Number.isInteger(rounds)) interlude(`Round ${rounds + 1}:`);
    const style = step === this.fault ? "fault" : step.number >= from ? "repeats" : "";
    const note = step === this.cause ? [" ", html("span", { class: "note stuck" }, ["the earlier free"])] : [];
    this.steps.push(step);
    this.list.add(`step ${style}`, [
      html("span", {}, [`${step.number}.`]),
      html("span", {}, [`line ${step.location.line}`]),
      html("span", { class: "code" }, [step.command]),
      html("span", { class: "code" }, [step.effect, ...note]),
    ]).style.setProperty("--depth", String(Math.min(step.depth ?? 0, DEEPEST_INDENTED_CALL)));
  }

  /** Past the end of the list, an endless run goes on with its sequel. */
  advance() {
    const next = this.witness.sequel[this.steps.length - this.witness.steps.length];
    if (next && this.list.position === this.steps.length) this.append(next);
    this.list.select(this.list.position + 1);
  }

  /** @param {Step | undefined} step */
  show(step) {
    this.panels.source.show(step?.location ?? this.result.precondition);
    const state = stateAfter(this.witness.initial, this.steps.slice(0, this.list.position));
    this.showState(step, state);
    const title = step ? `Step ${step.number}: ${step.command}` : "The initial state";
    const stack = stackAccount(state.stack, this.result.procedure ?? "the main program");
    this.panels.account.show([html("h2", {}, [title]), html("p", {}, [this.account(step)]), ...stack], [], []);
  }

  /** @param {Step | undefined} step */
  account(step) {
    if (!step) return "The run starts from this state, which satisfies the precondition.";
    if (step === this.fault) return `This is the fault: ${this.result.finding?.message}.`;
    const opening = step.call ? "This " : step.return ? "The call " : ["true", "false"].includes(step.effect) ? "The condition is " : "Result: ";
    const effect = step.effect && `${opening}${step.effect}.`;
    if (step === this.cause) return `${effect} Step ${this.fault?.number} uses this cell again.`;
    const { steps, sequel, repeats_from: from } = this.witness;
    if (step === (sequel.at(-1) ?? steps.at(-1))) return `${effect} The run goes on for ever, but the page holds no more of it.`;
    if (step !== steps.at(-1)) return effect;
    return `${effect} ${from === null ? "From here, the run goes on" : `The commands from step ${from} repeat`} for ever. Step on to follow it.`;
  }

  /** @param {Cell} cell */
  fieldsOf({ record }) {
    return this.witness.records?.find(({ name }) => name === record)?.fields ?? this.witness.fields;
  }

  /**
   * @param {Step | undefined} step
   * @param {ReturnType<typeof stateAfter>} state
   */
  showState(step, { variables, cells }) {
    const faulting = new Set(step && step === this.fault ? this.witness.faulting : []);
    const shown = (/** @type {string} */ value) => (value.startsWith("a") && !cells.has(value) && !this.witness.keys.includes(value) ? `${value} (dangling)` : value);
    const pointedTo = new Set([...variables.values(), ...[...cells.values()].flatMap(({ slots }) => slots ?? [])]);
    /** @type {Box[]} */
    const boxes = [...cells]
      .filter(([address, { slots }]) => slots !== null || pointedTo.has(address) || faulting.has(address))
      .map(([address, cell]) => ({
        address,
        kind: cell.slots ? "cell" : "freed",
        names: [...variables].filter(([, value]) => value === address).map(([name]) => name),
        title: !cell.slots ? `${address} (freed)` : cell.record ? `${address} ${cell.record}` : address,
        slots: (cell.slots ?? []).map((value, slot) => ({ label: this.fieldsOf(cell)[slot] ?? `#${slot + 1}`, value: shown(value), address: value })),
        mark: faulting.has(address) ? "fault" : address === step?.cell?.address ? "lit" : null,
      }));
    const others = [...variables].filter(([, value]) => !cells.has(value)).map(([name, value]) => `${name} = ${shown(value)}`);
    const title = !step ? "Initial heap" : step === this.fault ? "Heap at the fault" : `Heap after step ${step.number}`;
    this.panels.heap.show(title, boxes, others);
  }
}
