// Small builders. The report's text enters the page only as text nodes and attribute values.
/* exported byId, html, svg, button, counted, remPixels, scrollWithin, onPlainClick, roundedPath */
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

function remPixels() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/**
 * Scrolls the pane as little as shows the element. Unlike scrollIntoView, it never scrolls the page.
 * @param {HTMLElement} pane
 * @param {Element} element
 */
function scrollWithin(pane, element) {
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  /** @type {(start: number, size: number, room: number) => number} */
  const shift = (start, size, room) => {
    const margin = Math.max(0, Math.min(2 * remPixels(), (room - size) / 2));
    return Math.min(start - margin, Math.max(0, start + size + margin - room));
  };
  pane.scrollBy(shift(inner.left - outer.left, inner.width, pane.clientWidth), shift(inner.top - outer.top, inner.height, pane.clientHeight));
}

/**
 * A click that ends a drag over text is no command, so that the text stays selected.
 * @param {HTMLElement} element
 * @param {string} selector Of the items in it.
 * @param {(item: Element) => void} action
 */
function onPlainClick(element, selector, action) {
  let pressedAt = [0, 0];
  element.addEventListener("pointerdown", ({ clientX, clientY }) => (pressedAt = [clientX, clientY]));
  element.addEventListener("click", ({ target, clientX, clientY, detail }) => {
    const selects = !getSelection()?.isCollapsed && (detail > 1 || Math.hypot(clientX - pressedAt[0], clientY - pressedAt[1]) > 3);
    const item = target instanceof Element && target.closest(selector);
    if (item && !selects) action(item);
  });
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
