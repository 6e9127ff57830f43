// The program's text, with one place marked and the lines of a cycle lit.
/* global byId, html, scrollWithin, onPlainClick */
/* exported SourcePanel */
"use strict";

class SourcePanel {
  /**
   * @param {string[]} lines
   * @param {(line: number) => void} onClick
   */
  constructor(lines, onClick) {
    this.lines = lines;
    this.elements = lines.map((text, index) => html("div", { class: "line", "data-line": index + 1 }, [text]));
    /** @type {number[]} */
    this.touched = [];
    const listing = html("div", {}, this.elements);
    onPlainClick(listing, ".line", (line) => onClick(Number(line.getAttribute("data-line"))));
    byId("source").replaceChildren(listing);
  }

  /**
   * Labels the lines that a finding refers to, such as that of the earlier `free`.
   * @param {Remark[]} notes
   */
  annotate(notes) {
    for (const element of this.elements) element.removeAttribute("data-note");
    for (const { message, location } of notes) this.elements[location.line - 1]?.setAttribute("data-note", message);
  }

  redraw() {
    const current = byId("source").querySelector(".current");
    if (current) scrollWithin(byId("source"), current);
  }

  /**
   * @param {Place | null} place
   * @param {(Place | null)[]} lit
   */
  show(place, lit = []) {
    for (const index of this.touched.splice(0)) {
      this.elements[index].className = "line";
      this.elements[index].textContent = this.lines[index];
    }
    for (const other of lit) {
      if (other) this.touch(other.line, "lit");
    }
    if (!place) return;
    for (let line = place.line; line <= place.end_line; ++line) {
      const characters = Array.from(this.lines[line - 1] ?? "");
      const begin = line === place.line ? place.column - 1 : 0;
      const end = line === place.end_line ? place.end_column - 1 : characters.length;
      this.touch(line, "current")?.replaceChildren(
        characters.slice(0, begin).join(""),
        html("mark", {}, [characters.slice(begin, end).join("")]),
        characters.slice(end).join(""),
      );
    }
    this.redraw();
  }

  /**
   * @param {number} line
   * @param {string} style
   * @returns {HTMLElement | undefined}
   */
  touch(line, style) {
    const element = this.elements[line - 1];
    if (element) {
      element.classList.add(style);
      this.touched.push(line - 1);
    }
    return element;
  }
}
