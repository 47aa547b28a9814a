/** The pictures that `linclass publish` drew beforehand, and the sentences for when nothing works. */

import { STALL_MS } from "./downloads.js";

export const NO_WEBASSEMBLY =
  "This browser has WebAssembly switched off, so the picture cannot follow your changes. " +
  "Allow it for this site (lockdown and enhanced security modes block it), or use another browser.";

/** @param {string} name */
export const asset = (name) => new URL(`../${name}`, import.meta.url);
/**
 * @type {(words: string) => void} From publish/page.html, where it also serves if no module loads.
 */
export const trouble = /** @type {any} */ (window).trouble;
export const starting = /** @type {HTMLElement} */ (document.querySelector(".lc-starting"));
export const page = document.body.dataset.page;

/**
 * @param {string} [lesson]
 * @returns {Promise<import("../protocol.js").Update>}
 */
export async function firstPicture(lesson = "") {
  const picture = (/** @type {string} */ name) =>
    fetch(asset(`first/${page}/${name}.json`), { signal: AbortSignal.timeout(STALL_MS) });
  const response = await picture(/^[\w-]+$/.test(lesson) ? lesson : "index");
  return (response.ok ? response : await picture("index")).json();
}

export const notLoaded = () =>
  trouble("The site could not be loaded. Check the connection, and reload.");
