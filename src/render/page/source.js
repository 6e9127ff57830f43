// The program's text, with one place marked and the lines of a cycle lit.
/* global byId, html */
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
    listing.addEventListener("click", ({ target }) => {
      const line = target instanceof Element && target.closest(".line");
      if (line) onClick(Number(line.getAttribute("data-line")));
    });
    byId("source").replaceChildren(listing);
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
    this.elements[place.line - 1]?.scrollIntoView({ block: "nearest" });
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
