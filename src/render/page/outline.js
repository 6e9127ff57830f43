// The proof outline: the program with an assertion between its commands. Each case of an assertion is a row.
/* global html, button, conjuncts, pretty, joined, copyable, RowList, showSymbolicHeap */
/* exported OutlineView */
"use strict";

/** @type {Record<string, [string, string]>} A title, and what such a row means. */
const OUTLINE_KINDS = {
  assertion: ["Assertion", "This holds whenever a run comes here."],
  invariant: ["Invariant", "This holds each time that the loop tests its condition."],
  frame: ["Frame", "The next commands leave these cells alone, so their assertions go without them."],
  measure: ["Measure", "This cannot go on for ever, so the loop or the recursion ends."],
  header: ["Procedure", "One of its summaries follows, with its proof. Each call that fits the summary uses it."],
  precondition: ["Precondition", "A call gives the procedure this part of the heap. The rest is the frame, which it cannot touch."],
  postcondition: ["Postcondition", "The procedure leaves this in place of its precondition. Here a parameter means its value at the call."],
  command: ["Command", "It leads from the assertion above to the one below."],
};

/** @implements {View} */
class OutlineView {
  /**
   * @param {Outline} outline
   * @param {Panels} panels
   */
  constructor({ lines }, panels) {
    this.panels = panels;
    this.rows = lines.flatMap((line, at) => {
      // An assertion belongs to the command that follows it.
      const place = line.location ?? lines.slice(at, at + 8).find(({ location }) => location)?.location ?? null;
      return (line.cases.length > 0 ? line.cases : [line.text]).map((text, position) => ({ line, place, text, position }));
    });
    this.list = new RowList("Outline", (position) => this.show(position));
    for (const { line, text, position } of this.rows) {
      const { kind, cases, depth } = line;
      const opening = position > 0 ? "∨ " : kind === "assertion" ? "{ " : `{ ${kind}: `;
      const body = cases.length > 0 ? joined(conjuncts(text).map(pretty), " * ") : [text];
      const parts = ["command", "header"].includes(kind) ? body : [opening, ...body, position + 1 < cases.length ? "" : " }"];
      this.list.add(`outline code ${kind}`, parts).style.setProperty("--depth", String(Math.min(depth, 12)));
    }
    this.element = this.list.element;
    this.name = "Outline";
    this.title = "Proof outline";
    this.controls = this.rows.some(({ line }) => line.kind === "invariant") ? [button("Next loop", () => this.nextLoop(), "Next loop (L)")] : [];
  }

  nextLoop() {
    this.list.selectNext((at) => this.rows[at].line.kind === "invariant" && this.rows[at].position === 0);
  }

  resume() {
    this.list.select(this.list.position);
  }

  redraw() {
    this.list.redraw();
  }

  /** @param {PlaceTest} isThere */
  goTo(isThere) {
    this.list.selectNext((at) => this.rows[at].line.kind === "command" && isThere(this.rows[at].place));
  }

  keys() {
    return { ...this.list.keys(), l: () => this.nextLoop() };
  }

  /** @param {number} at */
  show(at) {
    const { line, place, text } = this.rows[at];
    const { source, heap, account } = this.panels;
    source.show(place);
    // A command or a measure shows the heap above it.
    const drawn = this.rows.slice(0, at + 1).reverse().find((row) => row.line.pictures.length > 0);
    if (drawn) {
      const { kind, cases, pictures } = drawn.line;
      const which = cases.length > 1 ? `, case ${drawn.position + 1} of ${cases.length}` : "";
      showSymbolicHeap(heap, `${OUTLINE_KINDS[kind][0]}${drawn === this.rows[at] ? "" : " above"}${which}`, { heap: drawn.text, ...pictures[drawn.position] });
    }
    const [title, meaning] = OUTLINE_KINDS[line.kind];
    const formula = line.cases.map((one, position) => (position > 0 ? `\\/ ${one}` : one));
    account.show([html("h2", {}, [title]), html("p", {}, [meaning]), formula.length > 0 ? copyable(formula) : html("p", { class: "code" }, [text])]);
  }
}
