// Small builders. The report's text enters the page only as text nodes and attribute values.
/* exported byId, html, svg, button, counted, conjuncts, isComparison, pretty, roundedPath */
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
function html(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [title]
 */
function button(label, action, title) {
  const element = html("button", title ? { title } : {}, [label]);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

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
  return !conjunct.includes("->") && /[=<>]/.test(conjunct);
}

/** @type {Record<string, string>} */
const SIGNS = { "->": " ↦ ", "!=": "≠", "<=": "≤", ">=": "≥", "\\/": "∨", "/\\": "∧" };

/**
 * A formula with the signs of print.
 * @param {string} formula
 */
function pretty(formula) {
  return formula
    .replace(/->|!=|<=|>=|\\\/|\/\\/g, (sign) => SIGNS[sign])
    .replace(/\^(\d+)/g, (_, tag) => Array.from(tag, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join(""));
}

/**
 * An SVG path through the points, which lie in turn across from and above or below each other.
 * @param {[number, number][]} points
 */
function roundedPath(points) {
  const RADIUS = 7;
  /** @type {(from: number[], to: number[]) => number[]} */
  const towards = (from, to) =>
    from.map((value, axis) => value + Math.max(-RADIUS, Math.min(RADIUS, (to[axis] - value) / 2)));
  const corners = points
    .slice(1, -1)
    .map((corner, before) => `L${towards(corner, points[before])}Q${corner} ${towards(corner, points[before + 2])}`);
  return `M${points[0]}${corners.join("")}L${points[points.length - 1]}`;
}
