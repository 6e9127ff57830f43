// The header: the claim, which of its parts hold, and what was found.
/* global byId, html */
/* exported VERDICTS, showVerdict */
"use strict";

/** @type {Record<string, string>} */
const VERDICTS = {
  proved: "Proved",
  unsafe: "Unsafe",
  diverges: "Diverges",
  unknown: "Unknown",
  timeout: "Out of time",
  memory: "Out of memory",
};

/** @type {Record<string, string>} Any other fault breaks memory safety. */
const BROKEN_BY = {
  "postcondition-violated": "the postcondition",
  leak: "the postcondition",
  "failed-assertion": "an assertion",
  "division-by-zero": "a division",
};

/** @param {string[]} items */
function listed(items) {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items[0];
}

/** @param {Result} result */
function outcome({ verdict, property, claim, safety_proved: isSafe, finding }) {
  const safety = ["memory safety", ...(claim.postcondition === null ? [] : ["the postcondition"])];
  const parts = property === "safety" ? safety : [...safety, "termination"];
  /** @type {(subjects: string[]) => string} */
  const are = (subjects) => `${listed(subjects)} ${subjects.length > 1 ? "are" : "is"}`;
  if (verdict === "proved") return listed(parts);
  if (verdict === "unsafe") return `${BROKEN_BY[finding?.kind ?? ""] ?? "memory safety"} fails`;
  if (verdict === "diverges") return `termination fails${isSafe ? `, but ${are(safety)} proved` : ""}`;
  return isSafe ? `${are(safety)} proved, but termination is not` : `${are(parts)} not proved`;
}

/** @param {Result} result */
function claimInWords({ procedure, property, claim: { precondition, postcondition } }) {
  /** @type {(formula: string) => HTMLElement} */
  const code = (formula) => html("span", { class: "code" }, [formula.replace(/\/\/.*|\/\*[^]*?\*\//g, "")]);
  const ends = property === "termination";
  const ending = postcondition === null ? [ends ? " and ends" : ""] : [ends ? " and ends in " : ", and if it ends, it ends in ", code(postcondition)];
  return html("p", {}, [`The claim: every ${procedure ? `call of ${procedure}` : "run"} from `, code(precondition), " is safe", ...ending, "."]);
}

/** @param {Result} result */
function showVerdict(result) {
  const { spec, procedure, verdict, finding, warnings } = result;
  const badge = html("span", { class: `badge ${verdict}` }, [VERDICTS[verdict]]);
  byId("verdict").replaceChildren(badge, " ", `${spec === null ? "" : procedure ? `${spec}: ` : `“${spec}”: `}${outcome(result)}`);
  byId("claim").replaceChildren(claimInWords(result));
  const messages = [
    ...(finding ? [finding.message] : []),
    ...(finding?.missing ? [`missing: ${finding.missing}`] : []),
    ...(finding?.advice.length ? [`try ${finding.advice.join("; or ")}`] : []),
    ...warnings.map(({ message, location, hint }) => `warning at line ${location.line}: ${message}${hint ? ` (${hint})` : ""}`),
  ];
  byId("finding").replaceChildren(...messages.map((words) => html("p", {}, [`${words[0].toUpperCase()}${words.slice(1)}.`])));
  if (finding?.reached) byId("finding").append(html("p", {}, ["A run reaches the loop in this state:"]), html("pre", { class: "code" }, [finding.reached]));
}
