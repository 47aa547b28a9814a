/** Says what has changed to a screen reader, briefly and once, when the board has come to rest. */

import { textIn } from "../dom/elements.js";

/** A key that is held, or a run of edits, is told once it has paused for this long. */
const REST_MS = 200;

export class Announcer {
  /** @type {(() => string) | null} What the user has just moved. */
  subject = null;
  /** @type {Record<string, string> | null} What each part said at the last rest. */
  last = null;
  timer = 0;

  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {import("../board/display.js").Display} display
   * @param {boolean} withLesson Whether there is a card to speak of.
   */
  constructor(editor, display, withLesson) {
    this.editor = editor;
    this.display = display;
    this.withLesson = withLesson;
    display.onPaint.push(() => this.soon());
  }

  /** @param {() => string} subject It opens the next announcement. */
  about(subject) {
    this.subject = subject;
    this.soon();
  }

  soon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.announce(), REST_MS);
  }

  get parts() {
    const { editor, display, withLesson } = this;
    const { place, title, exercises } = editor.state.lesson;
    const { player } = display;
    const verdicts = Object.values(exercises).map((each) =>
      textIn(each.spoken ?? each.verdict ?? ""),
    );
    return {
      lesson: withLesson ? `Lesson${place && ` ${place}`}: ${textIn(title)}` : "",
      opening: editor.opening,
      step: player.playback ? textIn(player.frame.caption) : "",
      outcome: player.isAtEnd ? display.spoken.outcome : "",
      verdict: withLesson ? verdicts.join(" ").trim() : "",
      status: withLesson ? textIn(display.exerciseStatus, ".lc-goal > p") : "",
      size: `${editor.scene.points.x.length.toLocaleString("en")} points.`,
      work: String(editor.state.roots[1]),
    };
  }

  announce() {
    const { editor, display, last, subject } = this;
    const isByPointer = editor.proposal && !subject;
    const isBehind = !editor.client.isIdle || !display.shown.picture.spoken;
    if (isByPointer || isBehind || display.player.playing) return;
    const now = (this.last = this.parts);
    this.subject = null;
    if (!last) return;
    if (now.opening !== last.opening) return display.say(now.lesson || "Reset.");
    /** @param {keyof typeof now} part */
    const ifNew = (part) => (now[part] === last[part] ? "" : now[part]);
    const isEdited = Boolean(subject) || now.work !== last.work;
    const words = [
      subject ? `${subject()}.` : ifNew("size"),
      ifNew("verdict"),
      isEdited && now.outcome ? now.outcome : ifNew("step"),
      ifNew("status"),
    ];
    // Another tab or switch changes the work, and nothing that is worth saying again.
    const isNews =
      subject ||
      ["size", "verdict", "outcome", "step", "status"].some((part) => now[part] !== last[part]);
    if (isNews) display.say(words.filter(Boolean).join(" "));
  }
}
