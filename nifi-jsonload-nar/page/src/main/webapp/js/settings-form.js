import { byId, element } from "./dom.js";

/** @import { Settings } from "./settings.js" */

/** These stand beside the sample, with each property that is set. */
const USUAL = new Set([
  "Database Connection Pooling Service",
  "Table Name",
  "Table Changes",
  "JSON Root",
  "Source Format",
  "Nested Values",
  "Operation",
  "Key Columns",
  "Columns",
  "Where",
]);

/** The field for one property. */
class Field {
  /**
   * @param {Descriptor} descriptor
   * @param {Settings} settings
   * @param {() => void} onEdit
   */
  constructor(descriptor, settings, onEdit) {
    const { name } = descriptor;
    const id = `setting-${name.toLowerCase().replaceAll(" ", "-")}`;
    this.name = name;
    this.settings = settings;
    // An input would drop the line breaks of a saved value.
    this.control = descriptor.allowableValues
      ? element("select", { id })
      : element("textarea", { id, rows: 1, spellcheck: false, placeholder: descriptor.defaultValue ?? "" });
    this.control.setAttribute("aria-description", descriptor.description);
    this.control.oninput = () => {
      settings.set(name, this.control.value);
      onEdit();
    };
    this.control.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey && this.control instanceof HTMLTextAreaElement) {
        event.preventDefault();
      }
    };
    this.control.onfocus = () => {
      byId("setting-help", HTMLElement).textContent = descriptor.description;
    };
    this.replaces = element("input", { type: "checkbox" });
    this.replaces.oninput = () => {
      settings.replaced[this.replaces.checked ? "add" : "delete"](name);
      onEdit();
    };
    this.references = element("span");
    this.choice = element("label", { className: "reference" }, this.replaces, this.references);
    this.element = element(
      "div",
      { className: "field" },
      element("label", { htmlFor: id }, descriptor.displayName),
      this.control,
      this.choice,
    );
  }

  showValue() {
    const value = this.settings.get(this.name);
    const descriptor = this.settings.descriptor(this.name);
    if (descriptor?.allowableValues) {
      const choices = new Map(
        descriptor.allowableValues.map(({ allowableValue: each }) => [each.value, each.displayName]),
      );
      // A parameter reference is none of the allowed values.
      for (const other of [this.settings.saved(this.name), value, ...(descriptor.defaultValue ? [] : [""])]) {
        choices.set(other, choices.get(other) ?? (other || "Not set"));
      }
      this.control.replaceChildren(...[...choices].map(([each, label]) => element("option", { value: each }, label)));
    }
    this.control.value = value;
  }

  showState() {
    const lost = this.settings.lostReferences(this.name);
    this.element.hidden = !this.settings.applies(this.name) && document.activeElement !== this.control;
    this.element.classList.toggle("edited", this.settings.isEdited(this.name));
    this.choice.hidden = lost.length === 0;
    this.replaces.checked = this.settings.replaced.has(this.name);
    this.references.textContent = `Replace ${lost.join(", ")} on Apply`;
  }
}

/** The fields for the processor's properties. */
export class SettingsForm {
  #fields;
  #settings;

  /**
   * @param {Settings} settings
   * @param {() => void} onEdit
   */
  constructor(settings, onEdit) {
    this.#settings = settings;
    this.#fields = settings.descriptors.map((descriptor) => new Field(descriptor, settings, onEdit));
    this.showValues();
  }

  /** For a change that did not come from the fields themselves. */
  showValues() {
    const focused = document.activeElement;
    /** @param {Field} field */
    const isUsual = (field) =>
      USUAL.has(field.name) || !this.#settings.isDefault(field.name) || this.#settings.isEdited(field.name);
    byId("usual-settings", HTMLElement).replaceChildren(...this.#fields.filter(isUsual).map((field) => field.element));
    byId("other-settings", HTMLElement).replaceChildren(
      ...this.#fields.filter((field) => !isUsual(field)).map((field) => field.element),
    );
    for (const field of this.#fields) {
      field.showValue();
      if (field.control === focused) {
        field.control.focus();
      }
    }
    this.showStates();
  }

  showStates() {
    for (const field of this.#fields) {
      field.showState();
    }
  }

  /** @param {string} name */
  focus(name) {
    this.#fields.find((field) => field.name === name)?.control.focus();
  }
}
