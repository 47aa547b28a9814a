/** The site's own furniture: the menu, the address, the theme and the sidebar's place. */

import { menuButton } from "../controls/controls.js";
import { element, iconButton } from "../dom/elements.js";
import { Sheet } from "../stage/sheet.js";

const THEME_KEY = "linclass-theme";
const root = document.documentElement;

export const ROOT = new URL("../../../", import.meta.url);

/** A visitor who came by index.html may be on a server that has no directory index. */
const INDEX = location.pathname.endsWith("/index.html") ? "index.html" : "";

/** @param {string} page */
export const address = (page) =>
  new URL(page && page !== "playground" ? `${page}/${INDEX}` : `./${INDEX}`, ROOT).href;

/** @returns {HTMLAnchorElement[]} */
const pageLinks = () =>
  [...document.querySelectorAll(".lc-header nav a")].map(
    (link) => /** @type {HTMLAnchorElement} */ (link),
  );

/** @param {import("../stage/stage.js").Stage} stage */
export function buildFrame(stage) {
  const { editor } = stage;
  // The address changes as the user moves between pages, and relative links would move with it.
  for (const link of document.querySelectorAll("a, link[rel=icon]")) {
    const { dataset, href } = /** @type {HTMLAnchorElement} */ (link);
    link.setAttribute("href", dataset.page ? address(dataset.page) : href);
  }
  const pages = pageLinks().map((link) => ({ slug: link.dataset.page, title: link.textContent }));
  const all = element(
    "div.lc-popover.lc-menu",
    { popover: "" },
    ...pageLinks().map((link) => link.cloneNode(true)),
  );
  for (const section of document.querySelectorAll("[data-section]")) {
    const menu = element("div.lc-popover.lc-menu", { popover: "" }, ...section.children);
    section.append(menuButton(section.getAttribute("data-section"), menu), menu);
  }
  document
    .querySelector(".lc-header nav")
    .append(element("div.lc-all-pages", {}, menuButton("Pages", all), all));
  const theme = themeButton(stage.display);
  document.querySelector("header").append(theme);
  addSheet(stage, pages, theme);

  addEventListener("click", (/** @type {any} */ event) => {
    const link = event.target.closest("a[data-page]");
    if (!event.target.closest(".lc-sidebar, .lc-drawer")) root.classList.remove("lc-drawer-open");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    link.closest("[popover]")?.hidePopover();
    editor.commit({ op: "visit", to: link.dataset.page });
  });
  addEventListener("popstate", () => {
    const to = pageInAddress();
    if (to !== editor.state.page) editor.commit({ op: "visit", to });
  });
  editor.listeners.push(() => editor.isAhead || showPage(editor.state.page));
}

/**
 * On a phone the sidebar's controls move to the sheet, and its menu stands in for the header.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("../stage/sheet.js").Frame["pages"]} pages
 * @param {HTMLElement} theme
 */
function addSheet(stage, pages, theme) {
  const controls = document.querySelector(".lc-sidebar > .lc-controls");
  const licences = document.querySelector(".lc-licences");
  /** @type {NodeListOf<HTMLElement>} */
  const buttons = document.querySelectorAll(
    ".lc-header > :is(a, [data-job]):not(.lc-drawer, [data-job=present])",
  );
  const actions = Object.fromEntries(
    [...buttons].map((each) => [each.textContent, () => each.click()]),
  );
  const [sidebar, logo] = [controls.parentElement, controls.previousElementSibling];
  new Sheet(stage, {
    pages,
    actions: { ...actions, Theme: () => theme.click() },
    placeControls(place) {
      if (place) return place.append(controls, licences);
      logo.after(controls);
      sidebar.append(licences);
    },
  });
}

function pageInAddress() {
  const here = new URL(".", location.href).href;
  return (
    pageLinks().find((link) => new URL(".", link.href).href === here)?.dataset.page ?? "playground"
  );
}

let shownPage = "";

/** @param {string} page */
function showPage(page) {
  if (page === shownPage) return;
  const query = root.classList.contains("lc-embedded") ? "?embed=true" : "";
  if (page !== pageInAddress()) {
    history[shownPage ? "pushState" : "replaceState"](history.state, "", address(page) + query);
  }
  shownPage = page;
  for (const link of pageLinks()) {
    link.ariaCurrent = link.dataset.page === page ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · linclass`;
  }
}

/**
 * The theme is the system's until the user picks one.
 * @param {import("../board/display.js").Display} display
 */
function themeButton(display) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => display.retheme());
  try {
    root.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
  } catch {
    // A blocked store only forgets the choice.
  }
  return iconButton("theme", "Switch between light and dark", () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
    root.dataset.theme = isDark ? "light" : "dark";
    display.retheme();
    try {
      localStorage.setItem(THEME_KEY, root.dataset.theme);
    } catch {
      // As above.
    }
  });
}
