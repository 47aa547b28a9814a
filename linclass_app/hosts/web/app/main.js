/** The app's entry. Streamlit may remount its component, so the stage lives at module scope. */

import { adoptPlotly } from "../draw/plotly.js";
import { theme } from "../draw/theme.js";
import { isFigure, optionsInAddress } from "../figure/address.js";
import { buildFigure } from "../figure/figure.js";
import { Arrival } from "../stage/arrival.js";
import { Channel } from "./channel.js";
import { closeConnectionDialogs } from "./dialogs.js";
import { Sidebar } from "./sidebar.js";
import { Controls } from "../controls/controls.js";
import { element } from "../dom/elements.js";
import { reviewOpenedCourses } from "../course/review.js";
import { Sheet } from "../stage/sheet.js";
import { buildStage } from "../stage/stage.js";

/** @typedef {{data: Uint8Array, parentElement: HTMLElement, setStateValue: Function}} Component */
/** @typedef {import("./sidebar.js").Data} Data */

const POLL_MS = 250;

/** @param {string} name */
const beside = (name) => new URL(`../${name}`, import.meta.url);

const stylesLoaded = new Promise((onload) =>
  document.head.append(
    element("link", { rel: "stylesheet", href: beside("styles/for-app.css"), onload }),
  ),
);
document.head.append(element("link", { rel: "stylesheet", href: beside("styles/thumbnails.css") }));
document.documentElement.classList.toggle("lc-embedded", /[?&]embed=true/i.test(location.search));
document.head.append(element("script", { src: beside("plotly.min.js"), onload: adoptPlotly }));

/** @type {Component} */
let component;
/** @type {ReturnType<typeof start> | undefined} */
let started;

/**
 * Fetch a new picture whenever the user's file has been saved.
 * @param {import("../sync/editor.js").Editor} editor
 */
async function followTheFile({ client, host }) {
  for (let seen = ""; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    if (!client.isReachable) continue;
    /** @type {Partial<import("../protocol.js").Replies["code-version"]>} */
    const { version } = await host.line
      .send({ ask: "code-version", session: client.session })
      .catch(() => ({}));
    // A sync that is on its way may have been answered before the save.
    if (!client.isIdle) continue;
    if (version !== seen) client.check();
    seen = version;
  }
}

/** Only Streamlit's own menu can change its theme. */
async function switchTheme() {
  /** @type {HTMLElement} */
  const menu = document.querySelector('[data-testid="stMainMenuButton"]');
  menu.click();
  await new Promise(requestAnimationFrame);
  /** @type {HTMLElement} */
  const choice = document.querySelector(
    `[role=menuitemradio][data-testid$=${theme.dark ? "Light" : "Dark"}]`,
  );
  choice.click();
  menu.click();
}

/**
 * On a phone the browser draws the controls itself, in place of Streamlit's sidebar.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {Data["pages"]} pages
 */
function addSheet(stage, pages) {
  const { editor, jobs } = stage;
  const controls = new Controls({
    commit: (edit) => editor.commit(edit),
    propose: (edit) => editor.propose(edit),
    open: (name) => jobs[name](),
    address: editor.host.address,
  });
  controls.node.addEventListener("click", (/** @type {any} */ event) => {
    const to = event.target.closest("a[data-page]")?.dataset.page;
    if (!to) return;
    event.preventDefault();
    editor.commit({ op: "visit", to });
  });
  const show = () => {
    const isBehind = editor.isAhead && controls.views.size;
    if (controls.node.parentElement && editor.state && !isBehind) {
      controls.show(editor.state.controls);
    }
  };
  editor.listeners.push(show);
  new Sheet(stage, {
    pages,
    actions: {
      Overview: jobs.overview,
      Course: jobs.course,
      Share: jobs.share,
      Theme: switchTheme,
    },
    placeControls(place) {
      if (place) place.append(controls.node);
      else controls.node.remove();
      show();
    },
  });
}

/**
 * @param {Data} data
 * @returns {Promise<{display: import("../board/display.js").Display, sidebar?: Sidebar}>}
 */
async function start({ page, pages, palette, notice, hasFile }) {
  const line = new Channel(beside("../"));
  /** @type {import("../types.js").Host} */
  const host = {
    line,
    address: (page) => beside(`../../${page === "playground" ? "" : page}`).href,
    waiting: "Waiting for the server. Your edits are kept, and sent when it answers.",
    manual: beside("../../manual/index.html").href,
    exportsFigure: true,
    notice,
  };
  await stylesLoaded;
  closeConnectionDialogs();
  if (isFigure) return buildFigure(host, palette, optionsInAddress(page));
  const stage = await buildStage(host, palette, new Arrival(page, host.address));
  const { editor, display, jobs } = stage;
  reviewOpenedCourses(editor);
  addSheet(stage, pages);
  if (hasFile) followTheFile(editor);
  line.onOpen = () => editor.client.isReachable || editor.client.check();
  addEventListener("pagehide", () =>
    line.sendLast({ ask: "close", session: editor.client.session }),
  );
  // These buttons are Streamlit's, but only the browser can do their work.
  addEventListener(
    "click",
    (/** @type {any} */ { target }) => {
      for (const [name, job] of Object.entries(jobs)) {
        if (target.closest?.(`.st-key-lc-${name} button`)) job();
      }
    },
    true,
  );
  const sidebar = new Sidebar(editor, (report) => component.setStateValue("report", report));
  return { display, sidebar };
}

/** @param {Component} mounted */
export async function mount(mounted) {
  component = mounted;
  const data = JSON.parse(new TextDecoder().decode(mounted.data));
  const { display, sidebar } = await (started ??= start(data));
  if (display.node.parentElement !== component.parentElement) {
    component.parentElement.append(display.node);
  }
  display.retheme();
  sidebar?.receive(data);
}
