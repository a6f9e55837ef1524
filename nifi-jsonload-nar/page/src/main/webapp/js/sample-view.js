import { byId, element } from "./dom.js";

const HELP = "Click an array to make it the rows, or a value to add its column. Arrow keys move between them.";

/** The sample's lines, with its bad rows marked. Its buttons are one stop for the Tab key. */
export class SampleView {
  #view = byId("sample-lines", HTMLElement);
  #onClick;

  /** @type {Map<BadRow, HTMLElement>} */
  #reasons = new Map();

  /** @param {(suggestion: Suggestion) => void} onClick */
  constructor(onClick) {
    this.#onClick = onClick;
    this.#view.onkeydown = (event) => this.#move(event);
  }

  /** @param {Preview} preview */
  show(preview) {
    const focused = document.activeElement?.closest(".line");
    const place = focused ? [...this.#view.children].indexOf(focused) : -1;
    const lines = preview.lines.map((line) => this.#drawLine(line));
    this.#reasons.clear();
    for (const row of preview.badRows) {
      this.#mark(row, preview.lines, lines);
    }
    this.#view.replaceChildren(...lines);
    const buttons = this.#buttons();
    const next = buttons.find((button) => lines.findIndex((line) => line.contains(button)) >= place) ?? buttons.at(-1);
    next?.setAttribute("tabindex", "0");
    if (focused) {
      next?.focus({ preventScroll: true });
    }
    byId("sample-help", HTMLElement).textContent = [
      preview.member === null ? "" : `This is ${preview.member}, the first file of the archive.`,
      preview.isCut ? "Only the first megabyte is read." : "",
      buttons.length > 0 ? HELP : "",
    ].join(" ");
  }

  clear() {
    this.#reasons.clear();
    this.#view.replaceChildren();
    byId("sample-help", HTMLElement).textContent = "The sample is shown once the settings can be tried.";
  }

  /** @param {BadRow} row */
  reveal(row) {
    this.#reasons.get(row)?.scrollIntoView({ block: "center" });
  }

  /** @param {SampleLine} line */
  #drawLine(line) {
    const parts = line.parts.map(({ kind, text, click }) =>
      click
        ? element(
            "button",
            {
              className: kind,
              tabIndex: -1,
              title: `${click.reason}: ${click.label}`,
              onclick: () => this.#onClick(click),
            },
            text,
          )
        : element("span", { className: kind }, text),
    );
    const code = element("code", {}, ...parts);
    code.style.setProperty("--depth", String(line.depth));
    return element(
      "div",
      { className: "line" },
      element("span", { className: "line-number" }, String(line.number || "")),
      code,
    );
  }

  /**
   * A row starts in the last line that starts at or before it.
   *
   * @param {BadRow} row
   * @param {SampleLine[]} lines
   * @param {HTMLElement[]} drawn
   */
  #mark(row, lines, drawn) {
    const first = lines.findLastIndex((line) => line.start >= 0 && line.start <= row.start);
    const last = Math.max(
      first,
      lines.findLastIndex((line) => line.start >= 0 && line.start < row.end),
    );
    for (const line of drawn.slice(Math.max(first, 0), last + 1)) {
      line.classList.add("bad");
    }
    const reason = element("p", { className: "reason" }, `Row ${row.row}: ${row.reason}`);
    drawn[first]?.append(reason);
    this.#reasons.set(row, reason);
  }

  #buttons() {
    return [...this.#view.querySelectorAll("button")];
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const buttons = this.#buttons();
    const current = buttons.find((button) => button === event.target);
    if (!current) {
      return;
    }
    const before = buttons.slice(0, buttons.indexOf(current)).reverse();
    const after = buttons.slice(buttons.indexOf(current) + 1);
    /** @param {HTMLElement} button */
    const isOnOtherLine = (button) => button.parentElement !== current.parentElement;
    const next = {
      ArrowLeft: before[0],
      ArrowRight: after[0],
      ArrowUp: before.find(isOnOtherLine),
      ArrowDown: after.find(isOnOtherLine),
    }[event.key];
    if (next) {
      event.preventDefault();
      current.tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    }
  }
}
