/** The widgets that show a value and send a new one. */

import { isOpaque } from "../sync/edits.js";
import { element } from "../dom/elements.js";

/** @typedef {import("../protocol.js").Widget} Widget */
/** @typedef {import("../types.js").Sender} Sender */
/** @typedef {import("./controls.js").View} View */
/** @typedef {[any, string][]} Options Values with their names. */

/** Digits in groups, with one kind of mark between them: 1,000,000, or 10,00,000 as in India. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([,.'’\s])(?:\d{2,3}\1)*\d{3}(?!\d|\1)/;

/**
 * Reads what people type: ".5", "1e-3", "2,5", "52,000.5", "1 000" and a real minus sign. NaN if it
 * is no number. Only "1,000" and its like depend on the locale. A lone point is always a decimal
 * point, since that is how numbers are shown.
 * @param {string} text
 * @param {string} [locale] The browser's, unless given.
 */
export function typedNumber(text, locale) {
  let tidy = text.trim().replaceAll("−", "-");
  const [whole, mark] = GROUPED.exec(tidy) ?? [];
  const decimalMarks = (0.5).toLocaleString(locale).includes(",") ? ".," : ".";
  const isDecimal = decimalMarks.includes(mark) && tidy.match(/[.,]/g).length === 1;
  if (whole && !isDecimal) tidy = tidy.replace(whole, whole.replaceAll(mark, ""));
  tidy = tidy.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(tidy) ? Number(tidy) : NaN;
}

/** @type {(widget: Widget, value: unknown) => import("../protocol.js").Edit} */
const editOf = ({ edit }, value) => Object.assign({}, edit, { value });

/**
 * @param {Widget} widget
 * @param {Sender} sender
 * @returns {(value: any) => void}
 */
const sending = (widget, sender) => (value) => sender.commit(editOf(widget, value));

/**
 * @param {Widget} widget
 * @param {...Element} parts
 */
function labelled({ label, quiet, help }, ...parts) {
  parts.at(-1).ariaLabel = label;
  return element(
    "label.lc-field",
    { title: help },
    ...(quiet ? [] : [element("span", {}, label)]),
    ...parts,
  );
}

/**
 * @param {Widget} widget
 * @param {string} look A class for the row.
 * @param {(value: any) => void} press
 * @param {(value: any, current: any) => boolean} isOn
 * @returns {View}
 */
function buttonRow(widget, look, press, isOn) {
  /** @type {Options} */
  const options = widget.options;
  const buttons = options.map(([value, name]) => {
    const onclick = () => press(value);
    if (look !== "lc-pictures") return element("button", { onclick }, name);
    return element(`button.lc-shape-${value}`, { onclick, title: name, "aria-label": name });
  });
  const row = element(`div.${look}`, { role: "group", "aria-label": widget.label }, ...buttons);
  const title = widget.quiet || look === "lc-pictures" ? [] : [element("span", {}, widget.label)];
  return {
    node: element("div.lc-field", {}, ...title, row),
    show: ({ value }) =>
      buttons.forEach((button, i) => (button.ariaPressed = String(isOn(options[i][0], value)))),
  };
}

/**
 * @param {any[]} chosen
 * @param {any} value
 */
const toggled = (chosen, value) =>
  chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value];

/** @type {Record<string, (widget: Widget, sender: Sender) => View>} */
export const INPUTS = {
  toggle(widget, sender) {
    const box = element("input", {
      type: "checkbox",
      role: "switch",
      onchange: () => sending(widget, sender)(box.checked),
    });
    return {
      node: element("label.lc-toggle", { title: widget.help }, box, widget.label),
      show: ({ value }) => (box.checked = value),
    };
  },

  number(widget, sender) {
    let shown = "";
    const box = element("input", { type: "text" });
    box.onchange = () => {
      const value = typedNumber(box.value);
      if (Number.isFinite(value)) sending(widget, sender)(value);
      else box.value = shown;
    };
    /** @param {Widget} widget */
    const show = ({ value }) => {
      const isBeingTyped = document.activeElement === box && box.value !== shown;
      shown = String(Number(value.toPrecision(6)));
      if (!isBeingTyped) box.value = shown;
    };
    return { node: labelled(widget, box), show };
  },

  slider(widget, sender) {
    /** @type {Options} */
    const options = widget.options;
    const range = element("input", { type: "range", min: 0, max: options.length - 1 });
    const reading = element("b");
    let isHeld = false;
    const read = () => (reading.textContent = range.ariaValueText = options[range.value][1]);
    range.oninput = () => {
      isHeld = true;
      read();
      if (!isOpaque(widget.edit)) {
        sender.propose?.(editOf(widget, options[range.value][0]));
      }
    };
    const release = () => {
      if (isHeld) sending(widget, sender)(options[range.value][0]);
      isHeld = false;
    };
    // A slider that is let go where it started reports no change.
    for (const name of ["change", "pointerup", "blur"]) range.addEventListener(name, release);
    /** @param {Widget} widget */
    const show = ({ value }) => {
      if (!isHeld) range.value = options.findIndex(([each]) => each === value);
      read();
    };
    return { node: labelled(widget, reading, range), show };
  },

  menu(widget, sender) {
    /** @type {Options} */
    const options = widget.options;
    const list = element("select", {}, ...options.map(([, name]) => element("option", {}, name)));
    list.onchange = () => sending(widget, sender)(options[list.selectedIndex][0]);
    return {
      node: labelled(widget, list),
      show: ({ value }) => (list.selectedIndex = options.findIndex(([each]) => each === value)),
    };
  },

  buttons: (widget, sender) => buttonRow(widget, "lc-choices", sending(widget, sender), Object.is),
  pictures: (widget, sender) =>
    buttonRow(widget, "lc-pictures", sending(widget, sender), Object.is),

  pills(widget, sender) {
    let chosen = widget.value;
    const press = (/** @type {any} */ value) =>
      sending(widget, sender)((chosen = toggled(chosen, value)));
    return buttonRow(widget, "lc-choices", press, (value, current) =>
      (chosen = current).includes(value),
    );
  },

  tags(widget, sender) {
    const names = new Map(widget.options);
    const send = sending(widget, sender);
    const list = element("select");
    const tags = element("div.lc-choices");
    /** @param {Widget} widget */
    const show = ({ value: chosen, most, prompt }) => {
      const free = [...names].filter(([value]) => !chosen.includes(value));
      list.replaceChildren(
        element("option", { value: "" }, prompt),
        ...free.map(([value, name]) => element("option", { value }, name)),
      );
      list.disabled = chosen.length >= most || !free.length;
      list.onchange = () => send([...chosen, list.value]);
      const tag = (/** @type {any} */ value) =>
        element(
          "button.lc-tag",
          {
            "aria-label": `Remove ${names.get(value)}`,
            onclick: () => send(toggled(chosen, value)),
          },
          names.get(value),
        );
      tags.replaceChildren(...chosen.map(tag));
    };
    return { node: element("div.lc-field", {}, labelled(widget, list), tags), show };
  },
};
