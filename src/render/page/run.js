// A witness to step through, with the heap after each step.
/* global byId, html, button, counted, showHeap */
/* exported RunView */
"use strict";

const PAGE_OF_STEPS = 10;

/**
 * The variables and the cells after some steps. A freed cell stays, without slots.
 * @param {Witness} witness
 * @param {number} count
 */
function stateAfter(witness, count) {
  /** @type {Map<string, string>} */
  const variables = new Map();
  /** @type {Map<string, string[] | null>} */
  const cells = new Map();
  const start = (/** @type {State} */ state) => {
    cells.clear();
    for (const { name, value } of state.variables) variables.set(name, value);
    for (const { address, slots } of state.cells) cells.set(address, slots);
  };
  start(witness.initial);
  for (const { before, variable, cell } of witness.steps.slice(0, count)) {
    if (before) start(before);
    if (variable) variables.set(variable.name, variable.value);
    if (cell) cells.set(cell.address, cell.slots);
  }
  return { variables, cells };
}

/** @implements {View} */
class RunView {
  /**
   * @param {Result} result
   * @param {Witness} witness
   * @param {SourcePanel} source
   */
  constructor(result, witness, source) {
    this.result = result;
    this.witness = witness;
    this.source = source;
    this.position = 0; // How many of the listed steps have run.
    this.rows = [this.row(0, "", ["", "", "The initial state", ""])];
    const items = [...this.rows];
    for (const step of witness.steps) {
      const interlude = (/** @type {string} */ text) => items.push(html("div", { class: "interlude", role: "none" }, [text]));
      if (step.omitted) interlude(`${counted(step.omitted, "step")} left out`);
      if (step.number === witness.repeats_from) interlude("From here, the run repeats:");
      const style = this.isFault(step) ? "fault" : this.repeats(step) ? "repeats" : "";
      const row = this.row(this.rows.length, style, [`${step.number}.`, `line ${step.location.line}`, step.command, step.effect]);
      this.rows.push(row);
      items.push(row);
    }
    this.element = html("div", { class: "scrolls", role: "listbox", tabindex: 0, "aria-label": "Run" }, items);
    this.element.addEventListener("keydown", (event) => this.onKey(event));

    byId("evidence-title").textContent = `Run: ${counted(witness.steps.at(-1)?.number ?? 0, "step")}`;
    byId("controls").replaceChildren(
      button("Start", () => this.select(0), "Start (Home)"),
      button("Back", () => this.select(this.position - 1), "Back (Left)"),
      button("Step", () => this.advance(), "Step (Right)"),
      button("End", () => this.select(witness.steps.length), "End (End)"),
    );
    byId("list").replaceChildren(this.element);
    this.select(0);
    this.element.focus();
  }

  redraw() {
    this.rows[this.position].scrollIntoView({ block: "nearest" });
  }

  /** @param {number} line */
  goToLine(line) {
    const positions = this.witness.steps.flatMap((step, index) => (step.location.line === line ? [index + 1] : []));
    if (positions.length > 0) this.select(positions.find((position) => position > this.position) ?? positions[0]);
  }

  /** @param {Step} step */
  isFault(step) {
    return this.result.verdict === "unsafe" && step === this.witness.steps.at(-1);
  }

  /** @param {Step} step */
  repeats(step) {
    return step.number >= (this.witness.repeats_from ?? Infinity);
  }

  /**
   * @param {number} position
   * @param {string} style
   * @param {string[]} columns
   */
  row(position, style, columns) {
    const cells = columns.map((text, column) => html("span", column > 1 && position > 0 ? { class: "code" } : {}, [text]));
    const row = html("div", { id: `step-${position}`, class: `step ${style}`, role: "option", "aria-selected": false }, cells);
    row.addEventListener("click", () => this.select(position));
    return row;
  }

  /** After its last step, an endless run goes round again. */
  advance() {
    const again = this.witness.steps.findIndex((step) => this.repeats(step));
    this.select(this.position === this.witness.steps.length && again >= 0 ? again + 1 : this.position + 1);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, number>} */
    const moves = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, PageUp: -PAGE_OF_STEPS, PageDown: PAGE_OF_STEPS, Home: -Infinity, End: Infinity };
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "ArrowRight" || event.key === " ") this.advance();
    else if (Object.hasOwn(moves, event.key)) this.select(this.position + moves[event.key]);
    else return;
    event.preventDefault();
  }

  /** @param {number} position */
  select(position) {
    this.rows[this.position].setAttribute("aria-selected", "false");
    this.position = Math.max(0, Math.min(this.witness.steps.length, position));
    this.rows[this.position].setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", `step-${this.position}`);
    this.redraw();

    const step = this.position > 0 ? this.witness.steps[this.position - 1] : undefined;
    this.source.show(step?.location ?? this.result.precondition);
    this.showState(step);
    const title = step ? `Step ${step.number}: ${step.command}` : "The initial state";
    byId("details").replaceChildren(html("h2", {}, [title]), html("p", {}, [this.account(step)]));
  }

  /** @param {Step | undefined} step */
  account(step) {
    if (!step) return "The run starts from this state, which satisfies the precondition.";
    if (this.isFault(step)) return `This is the fault: ${this.result.finding?.message}.`;
    const effect = ["true", "false"].includes(step.effect) ? `The condition is ${step.effect}.` : step.effect && `Result: ${step.effect}.`;
    if (step !== this.witness.steps.at(-1)) return effect;
    const from = this.witness.repeats_from;
    return `${effect} ${from === null ? "From here, the run never ends." : `The run goes on as from step ${from}, for ever.`}`;
  }

  /** @param {Step | undefined} step */
  showState(step) {
    const { variables, cells } = stateAfter(this.witness, this.position);
    const shown = (/** @type {string} */ value) => (value.startsWith("a") && !cells.has(value) && !this.witness.keys.includes(value) ? `${value} (dangling)` : value);
    const pointedTo = new Set([...variables.values(), ...[...cells.values()].flat()]);
    /** @type {Box[]} */
    const boxes = [...cells]
      .filter(([address, slots]) => slots !== null || pointedTo.has(address))
      .map(([address, slots]) => ({
        address,
        kind: slots ? "cell" : "freed",
        names: [...variables].filter(([, value]) => value === address).map(([name]) => name),
        title: slots ? address : `${address} (freed)`,
        slots: (slots ?? []).map((value, slot) => ({ label: this.witness.fields[slot] ?? `#${slot + 1}`, value: shown(value), address: value })),
        lit: slots !== null && address === step?.cell?.address,
      }));
    const others = [...variables].filter(([, value]) => !cells.has(value)).map(([name, value]) => `${name} = ${shown(value)}`);
    const title = !step ? "Initial heap" : this.isFault(step) ? "Heap at the fault" : `Heap after step ${step.number}`;
    showHeap(title, boxes, others);
  }
}
