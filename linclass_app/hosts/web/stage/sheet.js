/**
 * The layout for a phone: a bar with the one menu, and a sheet that shows the lesson, the panels or
 * the controls while the board stays in view. styles/phone.css places them. An embed in a narrow
 * frame has the sheet too, without the controls: see styles/embed.css.
 */

import { element, icon, setText } from "../dom/elements.js";
import { activity } from "../draw/plot.js";

const SMALL = matchMedia("(max-width: 760px), (max-width: 960px) and (max-height: 480px)");
const NARROW = matchMedia("(max-width: 880px)");
/** An on-screen keyboard leaves less than this share of the window. */
const ABOVE_KEYBOARD = 0.75;
const root = document.documentElement;

/**
 * @typedef {object} Frame What the host's own frame offers on a larger screen.
 * @property {{slug: string, title: string}[]} pages
 * @property {Record<string, () => unknown>} actions By their labels.
 * @property {(place: HTMLElement | null) => void} placeControls Null means the host's sidebar.
 */

export class Sheet {
  /** @type {"" | "phone" | "narrow"} The last is an embed in a narrow frame. */
  layout = "";
  lesson = "";

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {Frame} frame
   */
  constructor({ editor, display }, frame) {
    this.display = display;
    this.editor = editor;
    this.frame = frame;
    this.controls = element("section.lc-sheet-controls", { "aria-label": "Controls" });
    this.tabs = ["Lesson", "Results", "Controls"].map((name) =>
      element(
        "button",
        { role: "tab", name, "aria-label": name, onclick: () => this.open(name) },
        name,
      ),
    );
    this.panelName = this.tabs[1].appendChild(element("small"));
    this.links = frame.pages.map(({ slug, title }) =>
      element(
        "button",
        { name: slug, onclick: () => editor.commit({ op: "visit", to: slug }) },
        title,
      ),
    );
    this.bar = this.buildBar();
    this.tabList = element(
      "div.lc-sheet-tabs",
      { role: "tablist", "aria-label": "Sheet" },
      ...this.tabs,
    );
    // The panel has this button too, but it is not in sight beside the lesson that asks for it.
    const reveal = () => editor.commit({ op: "set", name: "fit_hidden", value: false });
    this.reveal = element(
      "button.lc-push.lc-reveal",
      { onclick: reveal, hidden: "" },
      "Reveal the fit",
    );
    this.open("Lesson");

    editor.listeners.push(() => this.show());
    for (const size of [SMALL, NARROW]) size.addEventListener("change", () => this.arrange());
    new MutationObserver(() => this.arrange()).observe(root, { attributeFilter: ["class"] });
    for (const name of ["resize", "scroll"]) {
      visualViewport.addEventListener(name, () => this.followKeyboard());
    }
    // The tab says which panel it holds, since lessons point to the panel by name.
    const { body } = display.panels;
    new MutationObserver(() => setText(this.panelName, body.ariaLabel)).observe(body, {
      attributeFilter: ["aria-label"],
    });
    this.arrange();
  }

  buildBar() {
    const actions = Object.entries(this.frame.actions).map(([label, onclick]) =>
      element("button.lc-push", { onclick, name: label }, label),
    );
    const menu = element(
      "div.lc-popover.lc-sheet-menu",
      { popover: "" },
      element("div.lc-row", {}, ...actions),
      element("nav.lc-list", { "aria-label": "Pages" }, ...this.links),
    );
    // It closes first, so that a dialog does not open under it.
    menu.addEventListener("click", () => menu.hidePopover(), true);
    const button = element("button.lc-button", { "aria-label": "Menu" });
    button.innerHTML = icon("menu");
    button.popoverTargetElement = menu;
    this.pageName = element("span");
    button.prepend(this.pageName);
    const logo = element("img", { src: new URL("../logo.svg", import.meta.url), alt: "linclass" });
    return element("div.lc-phone-bar", {}, logo, button, menu);
  }

  /** Presenting and print have layouts of their own. */
  arrange() {
    const isPhone = SMALL.matches && !root.matches(".lc-embedded, .lc-presenting");
    const isNarrow = NARROW.matches && root.matches(".lc-embedded");
    const layout = isPhone ? "phone" : isNarrow ? "narrow" : "";
    if (layout === this.layout || activity.isPrinting) return;
    this.layout = layout;
    root.classList.toggle("lc-phone", isPhone);
    root.classList.toggle("lc-narrow", isNarrow);
    const { node, side } = this.display;
    for (const part of [this.bar, this.tabList, this.controls, this.reveal]) part.remove();
    if (layout) {
      side.before(this.tabList);
      side.querySelector(".lc-exercise-status").after(this.reveal);
    }
    if (isPhone) {
      node.prepend(this.bar);
      side.append(this.controls);
    }
    this.frame.placeControls(isPhone ? this.controls : null);
  }

  /** @param {string} name */
  open(name) {
    this.display.node.dataset.sheet = name;
    for (const tab of this.tabs) tab.ariaSelected = String(tab.name === name);
  }

  show() {
    const { page, lesson } = this.editor.state;
    this.reveal.hidden = !this.editor.scene.settings.predicting.fit_hidden;
    if (`${page} ${lesson.key}` === this.lesson) return;
    this.lesson = `${page} ${lesson.key}`;
    this.open("Lesson");
    for (const link of this.links) {
      link.ariaCurrent = link.name === page ? "page" : null;
      if (link.ariaCurrent) setText(this.pageName, link.textContent);
    }
  }

  /** A keyboard covers the window without resizing it, so the stage takes what is left. */
  followKeyboard() {
    const { height, offsetTop, scale } = visualViewport;
    const isTyping = this.layout === "phone" && height * scale < ABOVE_KEYBOARD * root.clientHeight;
    const { style, classList } = this.display.node;
    style.setProperty("--visible-top", `${offsetTop}px`);
    style.setProperty("--visible-height", `${height}px`);
    if (isTyping === classList.contains("lc-typing")) return;
    classList.toggle("lc-typing", isTyping);
    if (isTyping) document.activeElement.scrollIntoView({ block: "nearest" });
  }
}
