// Reads the report, and shows one specification at a time.
/* global byId, html, button, conjuncts, showHeap, SourcePanel, ProofView, RunView */
"use strict";

const ZOOM_STEP = 1.15;
const MOST_ZOOM_STEPS = 6;

/** @type {Record<string, string>} */
const VERDICTS = {
  proved: "Proved",
  unsafe: "Unsafe",
  diverges: "Diverges",
  unknown: "Unknown",
  timeout: "Out of time",
  memory: "Out of memory",
};

/** @param {Result} result */
function showVerdict({ spec, verdict, property, finding, warnings }) {
  const claim = property === "safety" ? "memory safety" : "memory safety and termination";
  const text = `${spec === null ? "" : `“${spec}”: `}${claim}${verdict === "proved" ? "" : " not proved"}`;
  byId("verdict").replaceChildren(html("span", { class: `badge ${verdict}` }, [VERDICTS[verdict]]), " ", text);
  const messages = [...(finding ? [finding.message] : []), ...warnings.map(({ message }) => `warning: ${message}`)];
  byId("finding").replaceChildren(...messages.map((words) => html("p", {}, [`${words[0].toUpperCase()}${words.slice(1)}.`])));
}

/**
 * Formulas as the parser reads them, so that they can be copied. Each has a line, which breaks between atoms.
 * @param {string[]} lines
 */
function codeLines(lines) {
  /** @type {(line: string) => (HTMLElement | string)[]} */
  const atoms = (line) => conjuncts(line).flatMap((part) => [" * ", html("span", {}, [part])]).slice(1);
  return html("div", { class: "code formula" }, lines.map((line) => html("div", {}, atoms(line))));
}

/** @param {Result} result */
function showLoops({ explanation, proof }) {
  const parts = (explanation?.loops ?? []).flatMap(({ location, invariant, termination }) => [
    html("h3", {}, [`Loop at line ${location.line}`]),
    ...(invariant.length === 0
      ? [html("p", {}, ["It is never reached."])]
      : [
          codeLines(invariant.map((state, position) => `${position === 0 ? "invariant" : "\\/"} ${state}`)),
          ...(termination ? [html("p", {}, [`It ends because ${termination}.`])] : []),
        ]),
  ]);
  const definitions = [...new Set([...(explanation?.definitions ?? []), ...(proof?.definitions ?? [])])];
  if (definitions.length > 0) parts.push(html("h3", {}, ["Derived predicates"]));
  for (const definition of definitions) parts.push(codeLines(`${definition};`.split(/ (?=\| )/)));
  byId("loops").replaceChildren(html("div", {}, parts));
}

class Page {
  /** @param {PageReport} report */
  constructor(report) {
    this.report = report;
    this.zoom = 0;
    /** @type {View | null} */
    this.view = null;
    this.source = new SourcePanel(report.source, (line) => this.view?.goToLine(line));
    this.tabs = report.results.map(({ spec, verdict }, position) =>
      button(`${verdict === "proved" ? "✓" : "✗"} ${spec}`, () => this.show(position), VERDICTS[verdict]),
    );
    if (this.tabs.length > 1) byId("specifications").append(...this.tabs);
    byId("file").textContent = report.file;
    byId("smaller").addEventListener("click", () => this.zoomBy(-1));
    byId("larger").addEventListener("click", () => this.zoomBy(1));
    addEventListener("resize", () => this.view?.redraw());
    addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey && ["+", "=", "-"].includes(key)) this.zoomBy(key === "-" ? -1 : 1);
    });
  }

  /** @param {number} steps */
  zoomBy(steps) {
    this.zoom = Math.max(-MOST_ZOOM_STEPS, Math.min(MOST_ZOOM_STEPS, this.zoom + steps));
    document.documentElement.style.setProperty("--zoom", String(ZOOM_STEP ** this.zoom));
    this.view?.redraw();
  }

  /** @param {number} position */
  show(position) {
    const result = this.report.results[position];
    this.tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", String(index === position)));
    showVerdict(result);
    showLoops(result);
    this.view = null;
    if (result.proof) {
      this.view = new ProofView(result.proof, this.source);
    } else if (result.witness) {
      this.view = new RunView(result, result.witness, this.source);
    } else {
      byId("evidence-title").textContent = "There is no proof and no run to show";
      for (const id of ["controls", "list", "details"]) byId(id).replaceChildren();
      showHeap("Heap", [], [], "");
      this.source.show(result.finding?.location ?? null);
    }
  }
}

new Page(JSON.parse(byId("report").textContent ?? "")).show(0);
