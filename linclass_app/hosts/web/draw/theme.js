/** The current theme, and the colours of palette.py in it. */

export const INK = "#1c2330|#e9edf4";
export const MUTED = "#5b6575|#a3adbd";
export const PAPER = "#ffffff|#12161d";

/** `scale` enlarges lines, markers and type along with the page's own type. */
export const theme = { dark: false, scale: 1, font: "sans-serif" };

/** @param {HTMLElement} root */
export function readTheme(root) {
  const style = getComputedStyle(root);
  const background = style.getPropertyValue("--st-background-color").trim();
  const streamlits = background && (parseInt(background.slice(3, 5), 16) < 128 ? "dark" : "light");
  const chosen = document.documentElement.dataset.theme || streamlits;
  theme.dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.scale = parseFloat(style.fontSize) / 15 || 1;
  theme.font = style.fontFamily;
  root.style.colorScheme = theme.dark ? "dark" : "light";
}

/**
 * @param {string} written "light|dark/opacity"
 * @returns {string} a CSS colour
 */
export function colour(written) {
  const [variants, opacity = "1"] = written.split("/");
  const [light, dark = light] = variants.split("|");
  const value = parseInt((theme.dark ? dark : light).slice(1), 16);
  return `rgba(${value >> 16},${(value >> 8) & 255},${value & 255},${opacity})`;
}

/**
 * Runs `build` in the light theme at the usual size. Only what it does before its first await
 * counts.
 * @template T
 * @param {() => T} build
 * @returns {T}
 */
export function onPaper(build) {
  const before = { ...theme };
  Object.assign(theme, { dark: false, scale: 1, font: "Helvetica, Arial, sans-serif" });
  try {
    return build();
  } finally {
    Object.assign(theme, before);
  }
}
