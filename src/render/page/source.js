// The text of one of the program's files, with one place marked and the lines of a cycle lit.
/* global byId, html, scrollWithin, onPlainClick */
/* exported SourcePanel */
"use strict";

class SourcePanel {
  /**
   * @param {SourceFile[]} files
   * @param {(isThere: PlaceTest) => void} onClick
   */
  constructor(files, onClick) {
    this.files = files;
    this.file = files[0];
    /** @type {Remark[]} */
    this.notes = [];
    /** @type {HTMLElement[]} */
    this.elements = [];
    /** @type {number[]} */
    this.touched = [];
    this.listing = html("div", {}, []);
    onPlainClick(this.listing, ".line", (line) =>
      onClick((place) => place?.file === this.file.name && place.line === Number(line.getAttribute("data-line"))),
    );
    byId("source").replaceChildren(this.listing);
    this.open(files[0]);
  }

  /** @param {SourceFile} file */
  open(file) {
    this.file = file;
    this.touched = [];
    this.elements = file.lines.map((text, index) => html("div", { class: "line", "data-line": index + 1 }, [text]));
    this.listing.replaceChildren();
    for (const element of this.elements) this.listing.append(element);
    byId("file").textContent = file.name;
    this.annotate(this.notes);
  }

  /**
   * Labels the lines that a finding refers to, such as that of the earlier `free`.
   * @param {Remark[]} notes
   */
  annotate(notes) {
    this.notes = notes;
    for (const element of this.elements) element.removeAttribute("data-note");
    for (const { message, location } of notes) {
      if (location.file === this.file.name) this.elements[location.line - 1]?.setAttribute("data-note", message);
    }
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
    const file = this.files.find(({ name }) => name === place?.file);
    if (file && file !== this.file) this.open(file);
    for (const index of this.touched.splice(0)) {
      this.elements[index].className = "line";
      this.elements[index].textContent = this.file.lines[index];
    }
    for (const other of lit) {
      if (other?.file === this.file.name) this.touch(other.line, "lit");
    }
    if (!place || !file) return;
    for (let line = place.line; line <= place.end_line; ++line) {
      const characters = Array.from(this.file.lines[line - 1] ?? "");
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
