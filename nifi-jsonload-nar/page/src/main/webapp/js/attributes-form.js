import { byId, element } from "./dom.js";

/** The attributes that the sample has, with a field for each that Expression Language reads. */
export class AttributesForm {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @type {string[]} */
  #names = [];

  #onEdit;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /** @returns {Attributes} */
  get values() {
    return Object.fromEntries(this.#values);
  }

  /** @param {Attributes} attributes those of a FlowFile, in place of all earlier ones */
  take(attributes) {
    this.#values = new Map(Object.entries(attributes));
    this.#draw();
  }

  /** For a sample that is no FlowFile. What the user can see stays. */
  dropHidden() {
    this.#values = new Map([...this.#values].filter(([name]) => this.#names.includes(name)));
  }

  /** @param {string[]} names */
  show(names) {
    if (names.join("\n") !== this.#names.join("\n")) {
      this.#names = names;
      this.#draw();
    }
  }

  #draw() {
    byId("attributes", HTMLElement).hidden = this.#names.length === 0;
    byId("attribute-fields", HTMLElement).replaceChildren(
      ...this.#names.map((name, index) => {
        const control = element("textarea", { id: `attribute-${index}`, rows: 1, value: this.#values.get(name) ?? "" });
        control.oninput = () => {
          this.#values.set(name, control.value);
          this.#onEdit();
        };
        return element("div", { className: "field" }, element("label", { htmlFor: control.id }, name), control);
      }),
    );
  }
}
