import { byId } from "./dom.js";

/** It is one byte more than Sample.java reads, which tells that class that the file goes on. */
const MAX_BYTES = 2 ** 20 + 1;

/**
 * The first bytes of a stream, in Base64.
 *
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 * @returns {Promise<string>}
 */
async function startOf(stream) {
  const reader = stream.getReader();
  const chunks = [];
  for (let size = 0; size < MAX_BYTES; ) {
    const { value } = await reader.read();
    if (!value) {
      break;
    }
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  const bytes = new Uint8Array(await new Blob(chunks).slice(0, MAX_BYTES).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The sample that the user has pasted, dropped or taken from the queue. */
export class SampleSource {
  #editor = byId("sample-text", HTMLTextAreaElement);
  #toggle = byId("from-text", HTMLButtonElement);
  #onChange;

  /** The start of a file in Base64, or null for the editor's text. */
  #stored = /** @type {string | null} */ (null);

  /**
   * @param {(attributes: Attributes | null) => void} onChange it gets the attributes of a FlowFile
   * @param {(error: unknown) => void} onError
   */
  constructor(onChange, onError) {
    this.#onChange = onChange;
    const picker = byId("file", HTMLInputElement);
    /** @param {File | undefined} file */
    const open = (file) => file && this.take(file.name, file.stream(), null).catch(onError);
    byId("from-file", HTMLElement).onclick = () => picker.click();
    picker.onchange = () => {
      open(picker.files?.[0]);
      picker.value = "";
    };
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      if (event.dataTransfer?.files.length) {
        event.preventDefault();
        open(event.dataTransfer.files[0]);
      }
    };
    this.#editor.oninput = (event) => {
      const isWholePaste = event instanceof InputEvent && event.inputType === "insertFromPaste" && this.#toggle.hidden;
      this.#stored = null;
      byId("sample-name", HTMLElement).textContent = "";
      this.#showEditor(!isWholePaste);
      if (isWholePaste) {
        this.#toggle.focus();
      }
      onChange(null);
    };
    this.#toggle.onclick = () => {
      this.#showEditor(Boolean(this.#editor.hidden));
      this.#editor.focus();
    };
  }

  /**
   * @param {string} name
   * @param {ReadableStream<Uint8Array<ArrayBuffer>>} content
   * @param {Attributes | null} attributes
   */
  async take(name, content, attributes) {
    const stored = await startOf(content);
    if (!stored) {
      throw new Error(`${name} is empty.`);
    }
    this.#stored = stored;
    byId("sample-name", HTMLElement).textContent = name;
    this.#showEditor(false);
    this.#onChange(attributes);
  }

  /** @param {boolean} edits */
  #showEditor(edits) {
    const isText = this.#stored === null;
    this.#editor.hidden = !edits;
    byId("sample-lines", HTMLElement).hidden = edits;
    byId("sample-help", HTMLElement).hidden = edits;
    this.#toggle.hidden = isText && this.#editor.value === "";
    this.#toggle.textContent = edits ? "Show the rows" : isText ? "Edit text" : "Paste text";
  }

  /** @returns {Attributes} */
  get attributes() {
    return {
      "jsonload.sample": this.#stored === null ? this.#editor.value.slice(0, MAX_BYTES) : "",
      "jsonload.sample.base64": this.#stored ?? "",
    };
  }
}
