/** The lesson card. */

import { Controls } from "../controls/controls.js";
import { element, icon, iconButton, setHtml, setText } from "../dom/elements.js";
import { KINDS } from "../exercises/kinds.js";
import { fitFormulas } from "../draw/formulas.js";
import { lines } from "./lines.js";
import { openMyWork } from "../work/mywork.js";
import { overflows } from "../dom/overflow.js";
import { Offer } from "../work/resume.js";
import { isPresenting } from "../dom/presenting.js";

/**
 * A long lesson's type shrinks to fit the card, down to this many pixels. Past that, it scrolls.
 * When presenting it never shrinks.
 */
const SMALLEST_TYPE = 14;

/** @param {import("../protocol.js").Card} card */
const isRevealed = ({ exercises }) => Object.values(exercises).some(({ revealed }) => revealed);

/**
 * An answer replaces or disables the button that gave it, and the keyboard must not lose its place.
 * @param {HTMLElement} node
 * @param {() => boolean} change
 */
function keepingFocus(node, change) {
  const hadFocus = node.contains(document.activeElement);
  const hasChanged = change();
  const hasFocus =
    node.contains(document.activeElement) && !document.activeElement.matches(":disabled");
  /** @type {HTMLElement | null} */
  const first = node.querySelector(":enabled");
  if (hadFocus && !hasFocus) first?.focus({ preventScroll: true });
  return hasChanged;
}

export class LessonCard {
  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {import("../board/display.js").Display} display
   * @param {(toHandIn: boolean) => void} openOutline
   */
  constructor(editor, display, openOutline) {
    this.display = display;
    this.editor = editor;
    this.heading = element("span");
    this.counter = element("span");
    this.title = element("h1");
    this.text = element("div");
    this.task = element("div.lc-task");
    this.exerciseStatus = element("div.lc-exercise-status");
    this.controls = new Controls(editor);
    const [first, last] = [false, true].map((isLast) =>
      KINDS.filter(({ View, comesLast = false }) => View && comesLast === isLast).map(
        ({ View }) => new View(editor),
      ),
    );
    this.exercises = [...first, ...last];
    this.resume = new Offer(editor);
    this.changed = element("p.lc-note");
    this.keptWords = element("span");
    const showAnswer = () => editor.commit({ op: "show-answer" });
    const showKept = element("button.lc-chip", { onclick: showAnswer }, "Show mine");
    this.kept = element("p.lc-offer", {}, this.keptWords, " ", showKept);
    this.myWork = iconButton("folder", "My work", () => openMyWork(editor));
    this.myWork.title = "My work: save it, or start over";
    const words = { "aria-label": "Link to this lesson", title: "Copy a link to this lesson" };
    this.link = element("a.lc-button", {
      ...words,
      onclick: (/** @type {MouseEvent} */ event) => this.copyLink(event),
    });
    this.link.innerHTML = icon("link");
    this.previous = iconButton(
      "previous",
      "Previous lesson",
      () => editor.commit({ op: "walk", by: -1 }),
      "PageUp",
    );
    this.next = iconButton(
      "next",
      "Next lesson",
      () => editor.commit({ op: "walk", by: 1 }),
      "PageDown",
    );
    this.next.classList.add("lc-next");
    const restart = () => editor.commit({ op: "lesson" });
    const outline = element(
      "button.lc-place.lc-opens",
      { title: "The outline (G)", onclick: () => openOutline(false) },
      this.heading,
      this.counter,
    );
    this.handIn = element(
      "button.lc-chip.lc-hand-in",
      { onclick: () => openOutline(true), hidden: "" },
      "Hand in",
    );
    const header = element(
      "div.lc-row",
      {},
      element("div.lc-grow", {}, outline),
      this.handIn,
      this.myWork,
      this.link,
      iconButton("reset", "Reset the lesson", restart, "R"),
      this.previous,
      this.next,
    );
    this.mine = element(
      "button.lc-chip.lc-use-mine",
      { onclick: () => editor.commit({ op: "use-mine" }) },
      "Use my points",
    );
    const load = element(
      "button.lc-chip",
      { onclick: restart, title: "Undo brings yours back" },
      "Show the lesson",
    );
    this.offer = element("p.lc-offer", {}, "These are your own points. ", load);
    const startTour = () => editor.commit({ op: "jump", to: "start/your-line" });
    this.tour = element(
      "p.lc-invitation",
      {},
      element("button.lc-push.lc-primary", { onclick: startTour }, "Start here"),
      element("span", {}, "New to this? Take a ten-minute tour, with penguins."),
    );
    const goFurther = () => editor.commit({ op: "jump", to: this.card.further.key });
    this.further = element("button.lc-chip", { onclick: goFurther });
    const parts = [
      this.text,
      ...first.map(({ node }) => node),
      this.task,
      this.controls.node,
      this.exerciseStatus,
      this.kept,
      ...last.map(({ node }) => node),
    ];
    this.body = element(
      "div.lc-words",
      { tabindex: 0 },
      this.title,
      this.offer,
      this.changed,
      ...parts,
      this.mine,
      this.further,
      this.tour,
    );
    this.node = element(
      "section.lc-lesson",
      { "aria-label": "Lesson", tabindex: -1 },
      header,
      this.body,
      this.resume.node,
    );
    new ResizeObserver(() => this.fitType()).observe(display.side);
    new ResizeObserver(() => this.fitType()).observe(display.main);
    display.panels.onCrowded = () => this.dropTask();
    let frame = 0;
    const fitSoon = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.fitType());
    };
    this.body.addEventListener("typeset", fitSoon);
    document.fonts.addEventListener("loadingdone", fitSoon);
    display.onPicture = ({ exerciseStatus }) => {
      this.showFewThings();
      const changes = [
        this.card && this.showText(),
        exerciseStatus !== null && setHtml(this.exerciseStatus, exerciseStatus),
      ];
      if (changes.includes(true)) this.fitType();
    };
  }

  /**
   * Following the link would only start the lesson again.
   * @param {MouseEvent} event
   */
  copyLink(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // In the address bar it can be copied even where the clipboard is closed to the page.
    history.pushState(history.state, "", this.link.href);
    navigator.clipboard?.writeText(this.link.href).then(
      () => setText(this.heading, "Link copied"),
      () => {},
    );
    setTimeout(() => setText(this.heading, this.card.heading), 1500);
  }

  show() {
    const { display } = this;
    const { state, host, isAhead } = this.editor;
    const before = this.card;
    const card = state.lesson;
    this.resume.show();
    const answerChanges = this.exercises.map((view) =>
      keepingFocus(view.node, () => view.show(card)),
    );
    if (card === before) return answerChanges.includes(true) ? this.fitType() : undefined;
    this.card = card;
    setText(this.heading, card.heading);
    setText(this.counter, card.place);
    const changes = [
      setHtml(this.title, card.title),
      this.showText(),
      setHtml(this.task, card.task),
      setText(this.changed, card.changed),
      setText(this.keptWords, card.keptAnswer),
      ...answerChanges,
    ];
    if (!isAhead || card.key !== before?.key) this.controls.show(card.controls);
    this.kept.hidden = !card.keptAnswer;
    this.node.dataset.page = state.page;
    display.node.classList.toggle("lc-with-code", Boolean(card.code));
    display.node.classList.toggle("lc-words-only", card.wordsOnly);
    this.mine.hidden = !card.myPoints || card.wordsOnly;
    this.handIn.hidden = !card.handsIn;
    this.offer.hidden = !card.otherPoints;
    this.node.classList.toggle("lc-bare", card.otherPoints && !card.text && !card.asks);
    this.tour.hidden = !card.isFirstScreen;
    this.further.hidden = !card.further;
    setText(this.further, card.further?.words ?? "");
    display.node.classList.toggle("lc-tour", card.isTour);
    this.showFewThings();
    this.link.href = `${host.address(state.page)}?lesson=${card.slug}`;
    this.previous.disabled = card.isFirst;
    this.next.disabled = card.isLast;
    if (card.key !== before?.key) {
      const isStepBack = parseInt(before?.place) === parseInt(card.place) + 1;
      lines.showFirst(isStepBack ? Infinity : 1);
    }
    if (changes.includes(true) || card.wordsOnly !== before?.wordsOnly) this.fitType();
    if (card.key !== before?.key) this.body.scrollTop = 0;
    // The run is the answer to a question about it, and a clicker has no key for Play.
    else if (isRevealed(card) && !isRevealed(before) && display.player.index === 0) {
      display.player.toggle();
    }
  }

  /**
   * A drag outdates the finding before a new card comes. Its room stays until then, so that
   * nothing shifts under the hand. Returns whether anything changed.
   */
  showText() {
    const { card, text } = this;
    const isOutdated =
      card.text !== card.textWithoutFinding && !this.display.shown?.picture.untouched;
    const room = text.style.minHeight;
    text.style.minHeight = isOutdated ? room || `${text.getBoundingClientRect().height}px` : "";
    const isNew = setHtml(text, isOutdated ? card.textWithoutFinding : card.text);
    if (isNew || card.lineByLine !== lines.all.length > 0) lines.use(card.lineByLine ? text : null);
    return isNew || room !== text.style.minHeight;
  }

  /** Until a visitor has changed something, the first screen does without its small buttons. */
  showFewThings() {
    const { node, shown } = this.display;
    const isFresh = this.card?.isFirstScreen && shown?.picture.untouched;
    node.classList.toggle("lc-first-sight", Boolean(isFresh));
  }

  /** Once the answer is out, the task gives way to what has no room. */
  dropTask() {
    this.task.classList.toggle("lc-left-out", Boolean(this.card) && isRevealed(this.card));
  }

  fitType() {
    const { body } = this;
    body.style.fontSize = "";
    this.task.classList.remove("lc-left-out");
    if (isPresenting()) {
      fitFormulas(body, 1);
      if (overflows(body)) this.dropTask();
      return this.display.panels.fit();
    }
    fitFormulas(body);
    for (
      let size = parseFloat(getComputedStyle(body).fontSize) - 1;
      size >= SMALLEST_TYPE && body.scrollHeight > body.clientHeight + 1;
      size--
    ) {
      body.style.fontSize = `${size}px`;
      fitFormulas(body);
    }
  }
}
