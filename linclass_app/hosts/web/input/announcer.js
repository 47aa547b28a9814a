/** Says what has changed to a screen reader, briefly and once, when the board has come to rest. */

import { textIn } from "../dom/elements.js";

/** A key that is held, or a run of edits, is told once it has paused for this long. */
const REST_MS = 200;
/** The most sentences of the panel and the board's description that are read out. */
const MOST_DETAILS = 2;

/** @param {string} words */
const sentences = (words) => words.split(/(?<=[.?])\s+/).filter(Boolean);

/** @param {Element} part A paragraph, an equation, or a table's row, which gets its columns' names. */
function inWords(part) {
  if (!(part instanceof HTMLTableRowElement)) return textIn(part.innerHTML);
  const heads = part.closest("table").tHead?.rows[0]?.cells ?? [];
  const cells = [...part.cells].map((cell, i) =>
    `${(i && heads[i]?.textContent) || ""} ${cell.textContent}`.trim(),
  );
  return `${cells.join(", ")}.`;
}

export class Announcer {
  /** @type {{words: () => string, kind: string} | null} What the user has just moved. */
  subject = null;
  /** @type {Announcer["parts"] | null} What each part said at the last rest. */
  last = null;
  opening = "";
  work = "";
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
    display.onWords = (words) => this.say(words);
  }

  /**
   * @param {() => string} words They open the next announcement.
   * @param {"point" | "outlier" | "handle"} kind
   */
  about(words, kind) {
    this.subject = { words, kind };
    this.soon();
  }

  soon() {
    clearTimeout(this.timer);
    if (this.opening) this.timer = setTimeout(() => this.announce(), REST_MS);
    else this.announce(); // which only takes note of the start
  }

  /** Each is a list of sentences. */
  get parts() {
    const { editor, display, withLesson } = this;
    const { player, spoken, panels } = display;
    const exercises = withLesson ? Object.values(editor.state.lesson.exercises) : [];
    const lines = [...panels.body.querySelectorAll("p:not(.lc-note), .lc-equation, tbody tr")];
    return {
      size: [`${editor.scene.points.x.length.toLocaleString("en")} points.`],
      verdict: exercises.map((each) => textIn(each.spoken ?? each.verdict ?? "")),
      step: player.playback ? [textIn(player.frame.caption)] : [],
      outcome: player.isAtEnd ? [spoken.outcome] : [],
      turns: player.isAtEnd ? [spoken.turns] : [],
      status: withLesson ? sentences(textIn(display.exerciseStatus, ".lc-goal > p")) : [],
      details: [
        ...lines.filter((line) => !line.closest("details:not([open])")).map(inWords),
        ...sentences(`${spoken.layout} ${spoken.boundaries}`),
      ],
    };
  }

  announce() {
    const news = this.isAtRest && this.takeNews();
    if (news) this.display.say(news);
  }

  /**
   * Answers a key at once. News that was waiting comes first, or it would replace the answer.
   * @param {string} words
   */
  say(words) {
    const news = this.isAtRest ? this.takeNews() : this.takeOpening();
    this.subject = null;
    this.display.say(`${news} ${words}`.trim());
  }

  get isByKeys() {
    return this.subject || document.activeElement.matches("[data-keys]:focus-visible");
  }

  get isAtRest() {
    const { editor, display } = this;
    const isBehind = !editor.client.isIdle || !display.shown.picture.spoken;
    return !((editor.proposal && !this.isByKeys) || isBehind || display.player.playing);
  }

  /** What has opened since the last announcement. Nothing is compared with the scene before it. */
  takeOpening() {
    const [before, now] = [this.opening, this.editor.opening];
    if (now === before) return "";
    [this.opening, this.last] = [now, null];
    if (!before) return "";
    return this.withLesson ? this.lesson : "Reset.";
  }

  /** What has changed since the last announcement. */
  takeNews() {
    const { editor, subject, isByKeys } = this;
    const [opened, now] = [this.takeOpening(), this.parts];
    const last = this.last ?? now;
    const work = [editor.state.roots[1], JSON.stringify(editor.proposal)].join();
    const isEdited = work !== this.work;
    Object.assign(this, { last: now, subject: null, work });
    if (opened) return opened;

    /** @param {keyof typeof now} part */
    const news = (part) => now[part].filter((words) => words && !last[part].includes(words));
    const details = isEdited ? news("details").slice(0, MOST_DETAILS) : [];
    const turns = news("turns").map((words) => `By the outliers, ${words}`);
    const effects = {
      outlier: now.turns[0] ? now.turns : now.outcome,
      point: [...now.outcome, ...turns],
      handle: details.length ? details : now.outcome,
    };
    // A marker in a chart is about its panel, and not about the count of mistakes.
    const fits = isByKeys && details.length ? details : [...news("outcome"), ...turns];
    const words = [
      ...(subject ? [`${subject.words()}.`] : news("size")),
      ...news("verdict"),
      ...(subject ? effects[subject.kind] : isEdited && fits.length ? fits : news("step")),
      ...news("status"),
    ].filter(Boolean);
    return (words.length ? words : details).join(" ");
  }

  get lesson() {
    const { place, title } = this.editor.state.lesson;
    return `Lesson${place && ` ${place}`}: ${textIn(title)}`.replace(/[^.?!]$/, "$&.");
  }
}
