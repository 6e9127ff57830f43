// Formulas on the page: with the signs of print to be read, and as the parser reads them to be copied.
/* global html, button */
/* exported conjuncts, isComparison, pretty, plain, joined, codeLines, copyable */
"use strict";

/**
 * A symbolic heap, cut at the stars that stand outside all parentheses.
 * @param {string} heap
 */
function conjuncts(heap) {
  /** @type {string[]} */
  const parts = [];
  let depth = 0;
  for (const piece of heap.split(" * ")) {
    parts.push(depth > 0 ? `${parts.pop()} * ${piece}` : piece);
    depth += piece.split("(").length - piece.split(")").length;
  }
  return parts;
}

/** @param {string} conjunct */
function isComparison(conjunct) {
  return !conjunct.includes("->") && /[=<>~]| (not)?in /.test(conjunct);
}

const SIGNS = [["->", " ↦ "], ["!=", "≠"], ["<=", "≤"], [">=", "≥"], ["\\/", "∨"], ["/\\", "∧"], ["|-", "⊢"]];
const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {string} formula */
function pretty(formula) {
  return SIGNS.reduce((text, [typed, printed]) => text.replaceAll(typed, printed), formula)
    .replace(/\^(\d+)/g, (_, tag) => Array.from(tag, (digit) => RAISED_DIGITS[Number(digit)]).join(""));
}

/**
 * Undoes pretty(). The parser joins facts by a star too.
 * @param {string} formula
 */
function plain(formula) {
  return SIGNS.reduce((text, [typed, printed]) => text.replaceAll(printed, typed), formula.replaceAll("∧", "*"))
    .replace(new RegExp(`[${RAISED_DIGITS}]+`, "g"), (tag) => `^${Array.from(tag, (digit) => RAISED_DIGITS.indexOf(digit)).join("")}`);
}

/**
 * Atoms with a sign between them. A line breaks between atoms rather than inside one.
 * @param {string[]} atoms
 * @param {string} sign
 * @param {Set<string>} traced
 * @returns {(HTMLElement | string)[]}
 */
function joined(atoms, sign, traced = new Set()) {
  return atoms.flatMap((atom) => [sign, html("span", { class: traced.has(atom) ? "atom traced" : "atom" }, [atom])]).slice(1);
}

/** @param {string[]} lines */
function codeLines(lines) {
  return html("div", { class: "code formula" }, lines.map((line) => html("div", {}, joined(conjuncts(line), " * "))));
}

/**
 * @param {string[]} lines
 * @param {string} text What the button copies.
 */
function copyable(lines, text = lines.join("\n")) {
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Select it to copy";
    }
  });
  return html("div", { class: "copyable" }, [copy, codeLines(lines)]);
}
