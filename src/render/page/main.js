// Reads the report, and shows one view of one specification at a time.
/* global byId, button, plain, makeResizable, VERDICTS, showVerdict, SourcePanel, HeapPanel, AccountPanel, OutlineView, ProofView, RunView */
"use strict";

const ZOOM_STEP = 1.15;
const MOST_ZOOM_STEPS = 6;

/**
 * The ways to look at a result. The first is the one that opens.
 * @param {Result} result
 * @param {Panels} panels
 * @returns {View[]}
 */
function viewsOf(result, panels) {
  const { proof, witness, outline } = result;
  const outlines = outline ? [new OutlineView(outline, panels)] : [];
  const others = [...(witness ? [new RunView(result, witness, panels)] : []), ...(proof ? [new ProofView(proof, panels)] : [])];
  // Where only safety is proved, what went wrong comes first.
  return result.verdict === "proved" ? [...outlines, ...others] : [...others, ...outlines];
}

class Page {
  /** @param {PageReport} report */
  constructor(report) {
    this.report = report;
    this.zoom = 0;
    /** @type {View[]} */
    this.views = [];
    /** @type {View | undefined} */
    this.view = undefined;
    this.source = new SourcePanel(report.files, (isThere) => this.view?.goTo(isThere));
    this.heap = new HeapPanel();
    this.tabs = report.results.map(({ spec, verdict }, position) =>
      button(`${verdict === "proved" ? "✓" : "✗"} ${spec ?? "main program"}`, () => this.show(position), VERDICTS[verdict]),
    );
    if (this.tabs.length > 1) byId("specifications").append(...this.tabs);
    byId("smaller").addEventListener("click", () => this.zoomBy(-1));
    byId("larger").addEventListener("click", () => this.zoomBy(1));
    for (const divider of document.querySelectorAll(".divider")) makeResizable(/** @type {HTMLElement} */ (divider), () => this.redraw());
    addEventListener("resize", () => this.redraw());
    addEventListener("keydown", (event) => this.onKey(event));
    // Only the Tab key leaves the focus elsewhere, so the keys work after any click.
    addEventListener("click", ({ detail }) => detail > 0 && this.view?.element.focus({ preventScroll: true }));
    addEventListener("copy", (event) => this.onCopy(event));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (["+", "=", "-"].includes(key)) return this.zoomBy(key === "-" ? -1 : 1);
    if (key.toLowerCase() === "v" && this.view) return this.open(this.views[(this.views.indexOf(this.view) + 1) % this.views.length]);
    const keepsKey = key === " " || key === "Enter" ? "button, [role=region]" : "[role=region], .divider";
    if (target instanceof Element && target.matches(keepsKey)) return;
    const actions = this.view?.keys() ?? {};
    const name = key.length === 1 ? key.toLowerCase() : key;
    if (!Object.hasOwn(actions, name)) return;
    event.preventDefault();
    actions[name]();
  }

  /**
   * What is selected among the rows is copied as the parser reads it.
   * @param {ClipboardEvent} event
   */
  onCopy(event) {
    const selection = getSelection();
    if (!selection || !byId("list").contains(selection.anchorNode)) return;
    event.clipboardData?.setData("text/plain", plain(selection.toString()));
    event.preventDefault();
  }

  redraw() {
    this.view?.redraw();
    this.source.redraw();
    this.heap.redraw();
  }

  /** @param {number} steps */
  zoomBy(steps) {
    this.zoom = Math.max(-MOST_ZOOM_STEPS, Math.min(MOST_ZOOM_STEPS, this.zoom + steps));
    document.documentElement.style.setProperty("--zoom", String(ZOOM_STEP ** this.zoom));
    this.redraw();
  }

  /** @param {View} view */
  open(view) {
    this.view = view;
    const switches = this.views.map((other) => {
      const control = button(other.name, () => this.open(other), "Change the view (V)");
      control.setAttribute("aria-pressed", String(other === view));
      return control;
    });
    byId("views").replaceChildren(...(switches.length > 1 ? switches : []));
    byId("evidence-title").textContent = view.title;
    byId("controls").replaceChildren(...view.controls);
    byId("list").replaceChildren(view.element);
    view.resume();
    view.element.focus({ preventScroll: true });
  }

  /** @param {number} position */
  show(position) {
    const result = this.report.results[position];
    this.tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", String(index === position)));
    showVerdict(result);
    const account = new AccountPanel(result);
    this.source.annotate(result.finding?.notes ?? []);
    this.views = viewsOf(result, { source: this.source, heap: this.heap, account });
    this.view = undefined;
    if (this.views.length > 0) return this.open(this.views[0]);
    byId("evidence-title").textContent = "There is no proof and no run to show";
    for (const id of ["views", "controls", "list"]) byId(id).replaceChildren();
    account.show([]);
    this.heap.show("Heap", [], [], "");
    this.source.show(result.finding?.location ?? null);
  }
}

new Page(JSON.parse(byId("report").textContent ?? "")).show(0);
