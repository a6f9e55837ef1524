const PARAMETER = /#\{[^}]+\}/g;

/** The processor's saved properties, with the user's edits on top. */
export class Settings {
  /** @type {Map<string, string>} */
  #edits = new Map();

  /** For a property that a suggestion has set, all the properties of that suggestion. */
  #suggestedWith = /** @type {Map<string, string[]>} */ (new Map());

  /** The properties whose parameter reference the user has chosen to replace. */
  replaced = /** @type {Set<string>} */ (new Set());

  /** @param {ProcessorEntity} processor */
  constructor(processor) {
    this.processor = processor;
  }

  get descriptors() {
    return Object.values(this.processor.component.config.descriptors);
  }

  /** @param {string} name */
  descriptor(name) {
    return this.processor.component.config.descriptors[name];
  }

  /** @param {string} name */
  saved(name) {
    return this.processor.component.config.properties[name] ?? this.descriptor(name)?.defaultValue ?? "";
  }

  /** @param {string} name */
  get(name) {
    return this.#edits.get(name) ?? this.saved(name);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    this.#edits.set(name, value);
    this.#suggestedWith.delete(name);
  }

  /** @param {Suggestion} suggestion */
  follow(suggestion) {
    for (const { property, value, appends } of suggestion.edits) {
      const before = this.get(property).trimEnd();
      this.set(property, appends && before ? `${before}, ${value}` : value);
      this.#suggestedWith.set(
        property,
        suggestion.edits.map((edit) => edit.property),
      );
    }
  }

  /** @param {string} name */
  isEdited(name) {
    return (this.get(name) || (this.descriptor(name)?.defaultValue ?? "")) !== this.saved(name);
  }

  /** @param {string} name */
  isDefault(name) {
    return ["", this.descriptor(name)?.defaultValue].includes(this.get(name));
  }

  /**
   * The references that a property has as it is saved, and that its edit would take away.
   *
   * @param {string} name
   */
  lostReferences(name) {
    return (this.saved(name).match(PARAMETER) ?? []).filter((reference) => !this.get(name).includes(reference));
  }

  /**
   * Whether a property applies. One that depends on a text still counts when it is set, so it stays in view.
   *
   * @param {string} name
   * @returns {boolean}
   */
  applies(name) {
    return (this.descriptor(name)?.dependencies ?? []).every(({ propertyName, dependentValues }) => {
      const value = this.get(propertyName);
      return (
        (this.applies(propertyName) && (dependentValues?.includes(value) ?? value !== "")) ||
        /[#$]\{/.test(value) ||
        (!this.descriptor(propertyName)?.allowableValues && !this.isDefault(name))
      );
    });
  }

  get edited() {
    return [...this.#edits.keys()].filter((name) => this.isEdited(name));
  }

  /** @param {string} name */
  keepsReference(name) {
    return this.lostReferences(name).length > 0 && !this.replaced.has(name);
  }

  /** The edits that Apply leaves out, so that parameter references stay. Half a suggestion would be a setting that nobody has tried. */
  get heldBack() {
    return this.edited.filter((name) =>
      (this.#suggestedWith.get(name) ?? [name]).some((each) => this.keepsReference(each)),
    );
  }

  /**
   * @param {string[]} names
   * @returns {Properties}
   */
  properties(names) {
    return Object.fromEntries(names.map((name) => [name, this.get(name) || null]));
  }

  /** @param {string[]} names */
  forget(names = [...this.#edits.keys()]) {
    for (const name of names) {
      this.#edits.delete(name);
      this.replaced.delete(name);
      this.#suggestedWith.delete(name);
    }
  }
}
