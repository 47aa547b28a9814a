/** Something that a user brings, for the engine's reader: see protocol/importing.py. */

/** @typedef {import("../protocol.js").TableChoices} Choices */

export const MAX_BYTES = 20 * 2 ** 20;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) =>
    Object.assign(reader, {
      onload: () => resolve(file.size ? String(reader.result).split(",").at(-1) : ""),
      onerror: () =>
        reject(new Error(`${file.name} could not be read. Is it a folder, or in use?`)),
    }),
  );
}

export class Source {
  /** The engine keeps what it has read for a while, so a large file travels once. */
  digest = "";

  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {{name: string, file?: File, text?: string, example?: "iris" | "penguins"}} content
   */
  constructor(editor, content) {
    this.editor = editor;
    this.content = content;
  }

  /** What to say while it is read. */
  get waiting() {
    return this.editor.host.line.lacksReader ? "Loading the reader…" : "Reading…";
  }

  /**
   * @param {Choices} choices
   * @returns {Promise<import("../protocol.js").Offer>}
   */
  async read(choices = {}) {
    const { editor, digest } = this;
    const { name, file, text, example } = this.content;
    if ((file ?? new Blob([JSON.stringify(text)])).size > MAX_BYTES) {
      throw new Error(`${name} is larger than the limit of 20 MB`);
    }
    if (digest && !example) {
      const offer = await editor.request({ ask: "table", name, choices, digest });
      if (!offer.again) return offer;
    }
    const data = file && (await base64(file));
    const offer = await editor.request({ ask: "table", name, choices, data, text, example });
    this.digest = offer.digest;
    return offer;
  }
}

/**
 * @param {import("../sync/editor.js").Editor} editor
 * @param {import("../protocol.js").Offer} offer One that has no reason against it.
 */
export function accept(editor, { documents, edit, notice }) {
  if (documents) editor.takeSavedWork(documents);
  else editor.commit(/** @type {import("../protocol.js").Edit} */ (edit), notice);
}
