/** The site's entry. It shows a picture that was drawn beforehand, and then starts the engine. */

import { activity } from "../draw/plot.js";
import { adoptPlotly } from "../draw/plotly.js";
import { isFramed } from "../dom/frame.js";
import { Arrival } from "../stage/arrival.js";
import { Controls } from "../controls/controls.js";
import { element } from "../dom/elements.js";
import { buildStage } from "../stage/stage.js";
import { Engine } from "./engine.js";
import { Film } from "./film.js";
import {
  NO_WEBASSEMBLY,
  asset,
  firstPicture,
  notLoaded,
  page,
  starting,
  trouble,
} from "./first.js";
import { ROOT, address, buildFrame } from "./frame.js";
import { showStarting, uninviting } from "./starting.js";

/** @typedef {import("../protocol.js").Update} Update */

const LAST_PICTURE = `linclass-picture:${ROOT.pathname}`;
const PAUSE_MS = 1500;
const LOOK_MS = 100;
const MOST_KEPT_PICTURE = 400_000;
const CODE_HUNG =
  "The code could not be stopped, so Python was started again. Your code and points are kept. " +
  "Look for a call that never ends, or a huge array.";

const arrival = new Arrival(page, address);
const { link } = arrival;
const isEmbedded = new URLSearchParams(location.search).get("embed") === "true";
document.documentElement.classList.toggle("lc-embedded", isEmbedded);

/**
 * What the tab showed before a reload, since the engine takes seconds to draw it again.
 * @returns {Update | null}
 */
function lastPicture() {
  try {
    const update = link || isFramed ? null : JSON.parse(sessionStorage.getItem(LAST_PICTURE));
    return update?.page === page && update.assets === import.meta.url ? update : null;
  } catch {
    return null;
  }
}

/** @param {Update} state */
function keepPicture(state) {
  const text = JSON.stringify(
    { ...state, assets: import.meta.url, records: {}, notice: "" },
    (key, value) => (key === "image" ? undefined : value),
  );
  try {
    sessionStorage.removeItem(LAST_PICTURE);
    if (text.length < MOST_KEPT_PICTURE && !isFramed) sessionStorage.setItem(LAST_PICTURE, text);
  } catch {
    // The work itself has first claim on the store.
  }
}

let hasAskedForTheRest = false;

/** Waits until the board has been left alone for a while. */
async function pause() {
  for (let calm = 0; calm < PAUSE_MS; calm = activity.busy ? 0 : calm + LOOK_MS) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}

/** @param {string} tag @param {Record<string, any>} attributes */
const loaded = (tag, attributes) =>
  new Promise((done) =>
    document.head.append(element(tag, { ...attributes, onload: done, onerror: done })),
  );

/**
 * What would hold up Python's start, or a visitor's first drag: Plotly, and the copy for use offline.
 * @param {boolean} isNeeded Whether there is a 3D view, which only Plotly can draw.
 */
async function loadTheRest(isNeeded = false) {
  if (hasAskedForTheRest) return;
  hasAskedForTheRest = true;
  const href = asset("plotly.min.js");
  await Promise.all([loaded("link", { rel: "preload", as: "script", href }), isNeeded || pause()]);
  if (activity.busy && !isNeeded) await pause();
  if ((await loaded("script", { src: href })).type === "load") adoptPlotly();
  await pause();
  try {
    await navigator.serviceWorker.register(new URL("offline.js", ROOT));
  } catch {
    // Without https, or where storage is blocked, there is no copy.
  }
}

/** @param {Update & {film?: string}} first */
async function start(first) {
  const engine = new Engine({
    // The point is home by the time the engine has its first picture.
    onFetched: () => film.finish(),
    onStop(why, byCode) {
      if (byCode) editor.tell(CODE_HUNG);
      starting.hidden = false;
      editor.client.reopen();
      editor.changed();
      if (why) {
        film.stop();
        loadTheRest();
        trouble(
          `Python could not run here: ${why}. Your work is kept. Check the connection, and reload.`,
        );
      }
    },
  });
  const stage = await buildStage(
    {
      line: {
        mostInFlight: engine.mostInFlight,
        get lacksReader() {
          return engine.lacksLate;
        },
        async send(message) {
          const answer = await engine.send(message);
          await film.finish();
          loadTheRest(answer.picture?.blocks?.some((/** @type {any} */ b) => b.kind === "space"));
          return answer;
        },
      },
      scenesAfterHash: true,
      manual: new URL("manual/index.html", ROOT).href,
      runsCode: true,
      address,
      get waiting() {
        return engine.isReady ? "This fit is taking a while. Your edits are kept." : "";
      },
    },
    first.palette,
    arrival,
  );
  const { editor, display, jobs } = stage;
  const film = new Film(stage);
  showStarting(stage, starting);
  jobs.controls = () => document.documentElement.classList.toggle("lc-drawer-open");
  for (const button of document.querySelectorAll("[data-job]")) {
    button.addEventListener("click", () => jobs[button.getAttribute("data-job")]());
  }

  const controls = new Controls({
    commit: (edit) => editor.commit(edit),
    propose: (edit) => editor.propose(edit),
    open: (name) => jobs[name](),
    address,
  });
  document.querySelector(".lc-logo").after(controls.node);
  editor.listeners.push(
    () => (editor.isAhead && controls.views.size) || controls.show(editor.state.controls),
  );
  buildFrame(stage);
  document.querySelector("main").append(display.node);
  display.retheme();
  addEventListener("pagehide", () => editor.state && keepPicture(editor.state));

  const { client, store } = editor;
  const last = store.kept && lastPicture();
  const isLast = last && client.showMeanwhile(uninviting(last), true);
  const isTheirs = Boolean(link) || !store.kept;
  const isFirst = !isLast && !link?.scene && client.showMeanwhile(uninviting(first), isTheirs);
  if (isLast || isFirst) editor.showState();
  if (isFirst && isTheirs && first.film && typeof WebAssembly === "object") {
    // Without the film, the picture just stands still.
    film.play(asset(`first/${first.film}`)).catch(console.warn);
  }
  if (typeof WebAssembly === "object") engine.start();
  else {
    trouble(NO_WEBASSEMBLY);
    loadTheRest();
  }
  document.head.append(
    element("link", { rel: "stylesheet", href: asset("styles/thumbnails.css") }),
  );
}

firstPicture(link?.lesson).then(start, notLoaded);
