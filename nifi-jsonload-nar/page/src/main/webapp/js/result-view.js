import { byId, counted, element } from "./dom.js";
import { drawGrid } from "./grid-view.js";

/** What the settings make of the sample, and what else they could. */
export class ResultView {
  #section = byId("result", HTMLElement);
  #suggestions = byId("suggestions", HTMLElement);
  #outcome = byId("outcome", HTMLElement);
  #onSuggestion;
  #onBadRow;

  /**
   * @param {(suggestion: Suggestion) => void} onSuggestion
   * @param {(row: BadRow) => void} onBadRow
   */
  constructor(onSuggestion, onBadRow) {
    this.#onSuggestion = onSuggestion;
    this.#onBadRow = onBadRow;
  }

  /** @param {boolean} isBusy */
  set busy(isBusy) {
    this.#section.ariaBusy = String(isBusy);
  }

  /** @param {Preview} preview */
  show(preview) {
    const hadFocus = this.#suggestions.contains(document.activeElement);
    const wereOpen = [...this.#outcome.querySelectorAll("details[open]")].map((details) => details.id);
    this.#showMessages(preview.errors, preview.warnings);
    this.#section.classList.remove("outdated");
    byId("summary", HTMLElement).textContent =
      preview.summary ?? (preview.lines.length > 0 || preview.errors.length > 0 ? "" : "There is no sample yet.");
    this.#suggestions.replaceChildren(...preview.suggestions.map((suggestion) => this.#drawSuggestion(suggestion)));
    /** @type {(id: string, title: string, ...content: Node[]) => HTMLElement} */
    const folded = (id, title, ...content) =>
      element(
        "details",
        { id, open: wereOpen.includes(id), hidden: content.length === 0 },
        element("summary", {}, title),
        ...content,
      );
    const more =
      preview.rejected > preview.badRows.length ? `, of which the first ${preview.badRows.length} are marked` : "";
    this.#outcome.replaceChildren(
      folded(
        "bad-rows",
        counted(preview.rejected, "bad row") + more,
        ...preview.badRows.map((row) => this.#drawBadRow(row)),
      ),
      ...preview.grids.map(drawGrid),
      folded(
        "statements",
        "The SQL that the first load would run",
        ...preview.statements.map((sql) => element("pre", {}, sql)),
      ),
    );
    if (hadFocus) {
      (this.#suggestions.querySelector("button") ?? byId("result-title", HTMLElement)).focus();
    }
  }

  /**
   * Leaves the last result in view, but faded.
   *
   * @param {string[]} errors
   */
  fail(errors) {
    this.#showMessages(errors, []);
    this.#section.classList.add("outdated");
    this.#suggestions.replaceChildren();
    byId("summary", HTMLElement).textContent = "";
  }

  /**
   * @param {string[]} errors
   * @param {string[]} warnings
   */
  #showMessages(errors, warnings) {
    byId("messages", HTMLElement).replaceChildren(
      ...errors.map((text) => element("li", { className: "error" }, text)),
      ...warnings.map((text) => element("li", { className: "warning" }, text)),
    );
  }

  /** @param {Suggestion} suggestion */
  #drawSuggestion(suggestion) {
    return element(
      "button",
      { className: "suggestion", onclick: () => this.#onSuggestion(suggestion) },
      element("strong", {}, suggestion.label),
      element("small", {}, suggestion.reason),
    );
  }

  /** @param {BadRow} row */
  #drawBadRow(row) {
    return element(
      "p",
      {},
      element("button", { className: "link", onclick: () => this.#onBadRow(row) }, `Row ${row.row}, line ${row.line}`),
      ` ${row.reason}`,
    );
  }
}
