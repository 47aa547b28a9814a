/** The Import dialog. The engine reads what is brought, and this shows what it offers. */

import { Source, accept } from "./source.js";
import { fileChooser, openDialog, pushButton } from "../dom/dialog.js";
import { element } from "../dom/elements.js";
import { tableParts } from "./choices.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */
/** @typedef {import("../protocol.js").Offer} Offer */
/** @typedef {import("../protocol.js").TableChoices} Choices */

const INVITATION =
  "Choose or drop a table (text or xlsx), a scene, a course, saved work or a hand-in. " +
  "Up to 20 MB, and 10 classes on the board.";
const ACTIONS = {
  table: "Put on the board",
  scene: "Open the scene",
  course: "Open the course",
  work: "Add them to my work",
};
const TYPING_MS = 300;

class Importer {
  /** @type {Source | null} */
  source = null;
  /** @type {Choices} Only what the user chose. The rest is guessed anew each time. */
  chosen = {};
  /** @type {Offer} */
  offer = {};
  /** Counts the questions, so that only the latest is answered. */
  asked = 0;
  typing = 0;

  chooser = fileChooser({ "aria-label": "File" }, (files) => this.takeFiles(files));
  pasted = element("textarea", {
    rows: 4,
    wrap: "off",
    hidden: "",
    "aria-label": "Rows to read",
    placeholder: "Paste rows here, such as cells copied from a spreadsheet",
  });
  credit = element("p.lc-note");
  table = element("div.lc-controls");
  account = element("p", { role: "status" });
  asTestSet = element("p.lc-note");
  alert = element("p.lc-notice", { role: "alert" });
  open = pushButton("", () => this.finish(this.offer));
  holdOut = pushButton("Add as held-out points", () => this.addTestSet());

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.pasted.oninput = () => {
      this.wait("");
      this.typing = setTimeout(() => this.takeText(), TYPING_MS);
    };
    this.ways = [
      pushButton("Paste", () => {
        this.takeText();
        this.pasted.focus();
      }),
      pushButton("Iris", () => this.take({ name: "Iris", example: "iris" })),
      pushButton("Penguins", () => this.take({ name: "Penguins", example: "penguins" })),
    ];
    this.open.classList.add("lc-primary");
    this.holdOut.title = "The rows join the board as a test set, which no method is fitted to.";
    const actions = element("div.lc-row.lc-wrap", {}, this.open, this.holdOut);
    this.dialog = openDialog(
      "Import",
      element("div.lc-row.lc-wrap.lc-ways", {}, this.chooser, ...this.ways),
      this.pasted,
      this.credit,
      this.table,
      element("div.lc-outcome", {}, this.account, this.asTestSet, this.alert, actions),
    );
    this.dialog.classList.add("lc-import");
    this.dialog.addEventListener("close", () => this.wait(""));
    onDroppedFiles(this.dialog, (files) => this.takeFiles(files));
    this.show({});
  }

  /** @param {FileList} files */
  takeFiles(files) {
    if (files !== this.chooser.files) this.chooser.files = files;
    this.take({ name: files[0].name, file: files[0] });
  }

  takeText() {
    this.take({ name: "The pasted text", text: this.pasted.value });
  }

  /** @param {Source["content"]} content Another source starts afresh. */
  take(content) {
    const isText = "text" in content;
    if (!content.file) this.chooser.value = "";
    this.pasted.hidden = !isText;
    for (const way of this.ways) {
      way.ariaPressed = String(
        !content.file && way.textContent === (isText ? "Paste" : content.name),
      );
    }
    this.source = isText && !content.text.trim() ? null : new Source(this.editor, content);
    this.wait("");
    this.show({});
    this.chosen = {};
    if (this.source) this.choose({});
  }

  /** @param {Choices} changes */
  async choose(changes) {
    const offer = await this.ask(Object.assign(this.chosen, changes));
    if (offer) this.show(offer);
  }

  async addTestSet() {
    const offer = await this.ask({ ...this.chosen, test_set: true });
    if (offer?.edit) this.finish(offer);
    else if (offer) this.show({ ...this.offer, choices: offer.choices, reason: offer.reason });
  }

  /**
   * @param {Choices} choices
   * @returns {Promise<Offer | null>} Null if the user has since moved on.
   */
  async ask(choices) {
    const turn = this.wait(this.source.waiting);
    const offer = await this.source.read(choices).catch(({ message }) => ({
      ...this.offer,
      edit: undefined,
      account: "",
      reason: `That did not work: ${message.replace(/\.$/, "")}.`,
    }));
    return turn === this.asked ? offer : null;
  }

  /** @param {string} words What is on offer is out of date until the next answer. */
  wait(words) {
    clearTimeout(this.typing);
    this.account.textContent = words;
    this.alert.textContent = this.asTestSet.textContent = "";
    this.open.disabled = this.holdOut.disabled = true;
    return ++this.asked;
  }

  /** @param {Offer} offer */
  show(offer) {
    this.offer = offer;
    const isTable = offer.kind === "table";
    this.credit.textContent = this.source ? (offer.credit ?? "") : INVITATION;
    this.account.textContent = offer.account ?? "";
    this.asTestSet.textContent = offer.asTestSet
      ? `Add as held-out points, whatever the menus say: ${offer.asTestSet}`
      : "";
    this.alert.textContent = offer.reason ?? "";
    this.open.textContent = ACTIONS[offer.kind ?? "table"];
    this.open.hidden = !offer.kind;
    this.open.disabled = !(offer.edit || offer.documents);
    this.holdOut.hidden = !isTable || !this.editor.scene.points.x.length;
    this.holdOut.disabled = !offer.columns?.length;
    const choose = (/** @type {Choices} */ changes) => this.choose(changes);
    redraw(this.table, isTable ? tableParts(offer, this.chosen, choose) : []);
  }

  /** @param {Offer} offer */
  finish(offer) {
    accept(this.editor, offer);
    this.dialog.close();
  }
}

/**
 * Replaces the parts, and keeps the user's place: the focus, the open fold and what was scrolled.
 * @param {HTMLElement} node
 * @param {Node[]} parts
 */
function redraw(node, parts) {
  const named = () => /** @type {HTMLElement[]} */ ([...node.querySelectorAll("[data-part]")]);
  const before = new Map(
    named().map((part) => [
      part.dataset.part,
      {
        isFocused: part === document.activeElement,
        isOpen: part.hasAttribute("open"),
        scroll: { left: part.scrollLeft, top: part.scrollTop },
      },
    ]),
  );
  node.replaceChildren(...parts);
  for (const part of named()) {
    const was = before.get(part.dataset.part);
    if (was?.isOpen) part.toggleAttribute("open", true);
    if (was?.isFocused) part.focus({ preventScroll: true });
    if (was) part.scrollTo(was.scroll);
  }
}

/**
 * @param {HTMLElement} node
 * @param {(files: FileList) => void} take
 */
export function onDroppedFiles(node, take) {
  node.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  node.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files);
  });
}

/**
 * @param {Editor} editor
 * @param {FileList} [files] The first of them is read at once.
 */
export function openImport(editor, files) {
  const importer = new Importer(editor);
  if (files) importer.takeFiles(files);
}
