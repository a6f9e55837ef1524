import { AttributesForm } from "./attributes-form.js";
import { byId, counted } from "./dom.js";
import { LatestRun } from "./latest-run.js";
import * as nifi from "./nifi.js";
import { ResultView } from "./result-view.js";
import { SampleSource } from "./sample-source.js";
import { SampleView } from "./sample-view.js";
import { Settings } from "./settings.js";
import { SettingsForm } from "./settings-form.js";

const TYPING_PAUSE_MILLIS = 200;
const TABLE_NAME = "Table Name";

/** NiFi verifies only valid settings, so this stands in until the user has named the table. */
const UNNAMED_TABLE = "unnamed";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Connects the settings, the sample and the result. */
export class Page {
  #settings;
  #form;
  #previews = new LatestRun((isLatest) => this.#preview(isLatest));
  #attributes = new AttributesForm(() => this.#edited(TYPING_PAUSE_MILLIS));
  #lines = new SampleView((suggestion) => this.#follow(suggestion));
  #result = new ResultView(
    (suggestion) => this.#follow(suggestion),
    (row) => this.#lines.reveal(row),
  );
  #sample = new SampleSource(
    (attributes) => this.#sampleChanged(attributes),
    (error) => this.#say(messageOf(error), true),
  );
  #isSaving = false;
  #areSettingsInvalid = false;
  #isSampleShown = true;

  /** @param {ProcessorEntity} processor */
  constructor(processor) {
    this.#settings = new Settings(processor);
    this.#form = new SettingsForm(this.#settings, () => this.#edited(TYPING_PAUSE_MILLIS));
    this.#onClick("from-queue", () => this.#takeFromQueue());
    this.#onClick("apply", () => this.#apply());
    this.#onClick("discard", async () => {
      this.#settings.forget();
      this.#form.showValues();
      this.#edited(0);
    });
    this.#edited(0);
    if (this.#lacksTableName) {
      this.#form.focus(TABLE_NAME);
    }
  }

  /** Takes in what others have done to the processor, such as stopping it. */
  async refresh() {
    const wasRunning = this.#isRunning;
    const processor = await nifi.readProcessor();
    const known = this.#settings.processor;
    if (this.#isSaving || processor.revision.version < known.revision.version) {
      return;
    }
    this.#settings.processor = processor;
    const hasChanged = JSON.stringify(processor.component.config) !== JSON.stringify(known.component.config);
    if (hasChanged) {
      this.#form.showValues();
    }
    if (hasChanged || processor.component.name !== known.component.name || wasRunning !== this.#isRunning) {
      this.#edited(0);
    }
  }

  get #isRunning() {
    const { component, status } = this.#settings.processor;
    return component.state === "RUNNING" || status.aggregateSnapshot.activeThreadCount > 0;
  }

  get #lacksTableName() {
    const settings = this.#settings;
    return (
      Boolean(settings.descriptor("Table From Row")) &&
      !settings.get(TABLE_NAME).trim() &&
      !settings.get("Table From Row").trim()
    );
  }

  /**
   * @param {string} id
   * @param {() => Promise<void>} action
   */
  #onClick(id, action) {
    byId(id, HTMLButtonElement).onclick = () => action().catch((error) => this.#say(messageOf(error), true));
  }

  /** @param {string} text */
  #say(text, isError = false) {
    Object.assign(byId("status", HTMLElement), { textContent: text, className: isError ? "error" : "" });
  }

  /** @param {Suggestion} suggestion */
  #follow(suggestion) {
    // The buttons of a result that is about to be replaced may no longer hold.
    if (byId("result", HTMLElement).ariaBusy !== "true") {
      this.#settings.follow(suggestion);
      this.#form.showValues();
      this.#edited(0);
    }
  }

  /** @param {Attributes | null} attributes */
  #sampleChanged(attributes) {
    this.#isSampleShown = false;
    if (attributes) {
      this.#attributes.take(attributes);
    } else {
      this.#attributes.dropHidden();
    }
    this.#edited(attributes ? 0 : TYPING_PAUSE_MILLIS);
  }

  /** @param {number} pauseMillis */
  #edited(pauseMillis) {
    this.#showState();
    this.#result.busy = true;
    this.#previews.request(pauseMillis);
  }

  #showState() {
    const { processor, edited, heldBack } = this.#settings;
    const obstacle = this.#isRunning
      ? "This processor is running. NiFi lets you try and change its settings only while it is stopped."
      : processor.permissions.canWrite
        ? ""
        : "You may only read this processor. You can try settings here, but not apply them.";
    Object.assign(byId("notice", HTMLElement), { textContent: obstacle, hidden: !obstacle });
    byId("title", HTMLElement).textContent = processor.component.name;
    byId("apply", HTMLButtonElement).disabled = obstacle !== "" || this.#isSaving || edited.length === heldBack.length;
    byId("discard", HTMLButtonElement).disabled = edited.length === 0;
    this.#form.showStates();
    this.#say(
      [
        this.#lacksTableName ? "The table needs a name." : "",
        edited.length > heldBack.length ? `${counted(edited.length - heldBack.length, "change")} to apply.` : "",
        ...heldBack.map((name) =>
          this.#settings.keepsReference(name)
            ? `${name} keeps ${this.#settings.saved(name)}. Change the parameter, or choose to replace it.`
            : `${name} is applied only with the rest of its suggestion.`,
        ),
      ]
        .filter(Boolean)
        .join(" "),
    );
  }

  /** @param {() => boolean} isLatest */
  async #preview(isLatest) {
    const [steps, attributes] = await Promise.allSettled([this.#verify(), this.#referencedAttributes()]);
    if (!isLatest()) {
      return;
    }
    if (attributes.status === "fulfilled") {
      this.#attributes.show(attributes.value);
    }
    const found = steps.status === "fulfilled" ? steps.value : [];
    const answer = found.find((step) => step.verificationStepName === "Preview");
    this.#areSettingsInvalid = !answer && found.length > 0;
    if (answer) {
      /** @type {Preview} */
      const preview = JSON.parse(answer.explanation);
      if (this.#lacksTableName) {
        // The status line asks for a name, and the stand-in means nothing to the user.
        preview.errors = preview.errors.filter((error) => !error.includes(`"${UNNAMED_TABLE}"`));
      }
      this.#isSampleShown = true;
      this.#lines.show(preview);
      this.#result.show(preview);
    } else {
      if (!this.#isSampleShown) {
        this.#lines.clear();
      }
      const failed = found.filter((step) => step.outcome === "FAILED");
      this.#result.fail(
        steps.status === "rejected"
          ? [messageOf(steps.reason)]
          : failed.map((step) => step.explanation.replace("Component is invalid: ", "")),
      );
    }
    this.#result.busy = false;
  }

  async #verify() {
    const properties = this.#settings.properties(this.#settings.edited);
    if (this.#lacksTableName) {
      properties[TABLE_NAME] = UNNAMED_TABLE;
    }
    const attributes = { ...this.#attributes.values, ...this.#sample.attributes, "jsonload.preview": "true" };
    return this.#isRunning ? [] : nifi.verify(properties, attributes);
  }

  async #referencedAttributes() {
    const settings = this.#settings;
    const names = settings.descriptors
      .map(({ name }) => name)
      .filter((name) => settings.applies(name) && /[#$]\{/.test(settings.get(name)));
    return names.length === 0 ? [] : nifi.referencedAttributes(settings.properties(names));
  }

  async #takeFromQueue() {
    const flowFile = await nifi.firstWaiting(this.#settings.processor);
    if (!flowFile) {
      throw new Error("No FlowFile waits in front of this processor.");
    }
    await this.#sample.take(flowFile.name, flowFile.content, flowFile.attributes);
  }

  async #apply() {
    const settings = this.#settings;
    const properties = settings.properties(settings.edited.filter((name) => !settings.heldBack.includes(name)));
    this.#isSaving = true;
    this.#showState();
    try {
      settings.processor = await nifi.saveProperties(settings.processor, properties);
      // What the user has typed in the meantime stays an edit.
      settings.forget(Object.keys(properties).filter((name) => !settings.isEdited(name)));
    } finally {
      this.#isSaving = false;
      this.#showState();
    }
    const applied = this.#areSettingsInvalid ? "Applied, but the settings are not valid yet." : "Applied.";
    this.#say(`${applied} ${byId("status", HTMLElement).textContent}`.trim());
  }
}
