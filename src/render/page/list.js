// A list with one selected row, for the views that have no tree.
/* global html, scrollWithin, onPlainClick */
/* exported RowList */
"use strict";

const PAGE_OF_ROWS = 10;

class RowList {
  /**
   * @param {string} label
   * @param {(position: number) => void} onSelect
   */
  constructor(label, onSelect) {
    this.onSelect = onSelect;
    /** @type {HTMLElement[]} */
    this.rows = [];
    this.position = 0;
    this.element = html("div", { class: "scrolls", role: "listbox", tabindex: 0, "aria-label": label });
    onPlainClick(this.element, "[role=option]", (row) => this.select(Number(row.getAttribute("data-position"))));
  }

  /**
   * @param {string} style
   * @param {(Node | string)[]} children
   */
  add(style, children) {
    const position = this.rows.length;
    const row = html("div", { id: `item-${position}`, class: style, role: "option", "aria-selected": false, "data-position": position }, children);
    this.rows.push(row);
    this.element.append(row);
    return row;
  }

  /** @param {number} position */
  select(position) {
    this.rows[this.position].setAttribute("aria-selected", "false");
    this.position = Math.max(0, Math.min(this.rows.length - 1, position));
    this.rows[this.position].setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", `item-${this.position}`);
    this.redraw();
    this.onSelect(this.position);
  }

  /**
   * Selects the first such row below the selection, or else the topmost.
   * @param {(position: number) => boolean} isWanted
   */
  selectNext(isWanted) {
    const wanted = [...this.rows.keys()].filter(isWanted);
    if (wanted.length > 0) this.select(wanted.find((position) => position > this.position) ?? wanted[0]);
  }

  redraw() {
    scrollWithin(this.element, this.rows[this.position]);
  }

  /** @returns {Record<string, () => void>} */
  keys() {
    const moves = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, " ": 1, PageUp: -PAGE_OF_ROWS, PageDown: PAGE_OF_ROWS, Home: -Infinity, End: Infinity };
    return Object.fromEntries(Object.entries(moves).map(([key, by]) => [key, () => this.select(this.position + by)]));
  }
}
