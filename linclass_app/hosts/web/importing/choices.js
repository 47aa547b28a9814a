/** What Import shows of a table: its rows, its columns and classes, and how it was read. */

import { element } from "../dom/elements.js";
import { typedNumber } from "../controls/inputs.js";

/** @typedef {import("../protocol.js").Offer} Offer */
/** @typedef {import("../protocol.js").TableChoices} Choices */
/** @typedef {(changes: Choices) => void} Choose */
/** @typedef {[any, string][]} Options Values with their names. */

const USES = /** @type {const} */ ({ across: "Across", up: "Up", label: "Class" });
const DECIMAL_MARKS = { ".": "A point: 1,234.5", ",": "A comma: 1.234,5" };
const MOST_HEADER_ROWS = 100;

/**
 * @param {string} label
 * @param {Options} options
 * @param {unknown} value
 * @param {(value: any) => void} pick
 */
function menu(label, options, value, pick) {
  const list = element(
    "select",
    { "aria-label": label, "data-part": label },
    ...options.map(([, name]) => element("option", {}, name)),
  );
  list.selectedIndex = options.findIndex(([each]) => each === value);
  list.onchange = () => pick(options[list.selectedIndex][0]);
  return element("label.lc-field", {}, element("span", {}, label), list);
}

/**
 * @param {string} label
 * @param {number} value
 * @param {(value: number | null) => void} enter It is given null for an empty box.
 */
function numberBox(label, value, enter) {
  const box = element("input", { type: "text", "aria-label": label, "data-part": label });
  box.value = String(value);
  box.onchange = () => {
    const typed = typedNumber(box.value);
    if (Number.isFinite(typed) || !box.value.trim()) enter(box.value.trim() ? typed : null);
    else box.value = String(value);
  };
  return element("label.lc-field", {}, element("span", {}, label), box);
}

/**
 * @param {string} words
 * @param {string} label It begins with the words.
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} turn
 */
function toggle(words, label, isOn, turn) {
  const box = element("input", {
    type: "checkbox",
    role: "switch",
    "aria-label": label,
    "data-part": label,
    onchange: () => turn(box.checked),
  });
  box.checked = isOn;
  return element("label.lc-toggle", {}, box, words);
}

/**
 * @param {string} label
 * @param {{name: string, count?: number, kept: boolean}[]} items
 * @param {(names: string[]) => void} keep
 */
function pills(label, items, keep) {
  const buttons = items.map(({ name, count, kept }) => {
    const onclick = (/** @type {any} */ { currentTarget: button }) => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      keep(items.filter((_, i) => buttons[i].ariaPressed === "true").map((item) => item.name));
    };
    const tally =
      count === undefined ? [] : [" ", element("small", {}, count.toLocaleString("en"))];
    const attributes = { "aria-pressed": kept, "data-part": `${label} ${name}`, onclick };
    return element("button", attributes, name, ...tally);
  });
  const row = element(
    "div.lc-choices",
    { role: "group", "aria-label": label, "data-part": label },
    ...buttons,
  );
  return element("div.lc-field", {}, element("span", {}, label), row);
}

/** @param {Offer} offer */
function firstRows({ rows, columns, choices }) {
  const width = Math.max(...rows.map((row) => row.cells.length));
  const uses = Array.from({ length: width }, (_, j) => {
    const name = columns.find((column) => column.position === j)?.name;
    if (name === undefined) return "";
    if (name === choices.label) return USES.label;
    const other = name === choices.split ? "Split" : "";
    if (choices.projected?.length) return choices.projected.includes(name) ? "Projected" : other;
    if (name === choices.across) return USES.across;
    return name === choices.up ? USES.up : other;
  });
  /** @type {(tag: string, j: number, text: string) => Node} */
  const cell = (tag, j, text) => element(uses[j] ? `${tag}.lc-used` : tag, { title: text }, text);
  const lines = rows.map(({ number, cells, use }) =>
    element(
      use ? `tr.${use === "header" ? "lc-header-row" : "lc-left-out"}` : "tr",
      {},
      element("th", { scope: "row", title: use }, `${number} ${use}`),
      ...uses.map((_, j) => cell("td", j, cells[j] ?? "")),
    ),
  );
  const head = uses.map((use, j) => cell("th", j, use || String(j + 1)));
  return element(
    "div.lc-first-rows",
    { tabindex: 0, role: "group", "aria-label": "The first rows", "data-part": "rows" },
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, element("th", {}, "Row"), ...head)),
      element("tbody", {}, ...lines),
    ),
  );
}

/** @type {(names: string[]) => Options} */
const named = (names) => names.map((name) => [name, name]);

/** @type {(offer: Offer, chosen: Choices, choose: Choose) => Node[]} */
function classFields({ columns, choices, classes = [] }, chosen, choose) {
  const fields = [];
  const afresh = { classes: null, positive: null };
  const isNumeric = columns.some(({ name, numeric }) => numeric && name === choices.label);
  if (choices.is_cut || (isNumeric && classes.length !== 2)) {
    const words = "Cut in two at a value";
    fields.push(toggle(words, words, choices.is_cut, (is_cut) => choose({ is_cut, ...afresh })));
  }
  if (choices.is_cut) {
    fields.push(numberBox("Cut at", choices.cut_at, (cut_at) => choose({ cut_at, ...afresh })));
  }
  const kept = classes.filter((each) => each.kept).map(({ name }) => name);
  if (kept.length === 2) {
    const [options, value] = [named(kept), kept.includes(chosen.positive) ? chosen.positive : null];
    const pick = (/** @type {string | null} */ positive) => choose({ positive });
    fields.push(
      menu("Positive class", [[null, "The rarer, on Decisions"], ...options], value, pick),
    );
  }
  return fields;
}

/** @type {(offer: Offer, chosen: Choices, choose: Choose) => Node} */
function columnMenus(offer, chosen, choose) {
  const { columns, choices } = offer;
  const keys = /** @type {(keyof typeof USES)[]} */ (Object.keys(USES));
  /** @type {(key: keyof typeof USES, name: string) => void} */
  function pick(key, name) {
    // Another menu that had this very column is guessed again.
    const freed = keys.filter((each) => name && choices[each] === name).map((each) => [each, null]);
    const isNewClass = key === "label" || choices.label === name;
    const afresh = isNewClass && { classes: null, positive: null, is_cut: null, cut_at: null };
    choose({ ...Object.fromEntries(freed), ...afresh, [key]: name });
  }
  const groups = keys.map((key) => {
    const fit = columns.filter((column) => key === "label" || column.axis);
    const options = named(fit.map(({ name }) => name));
    if (key === "up") options.push(["", "None: one feature"]);
    const field = menu(USES[key], options, choices[key], (name) => pick(key, name));
    if (key === "label") return element("fieldset", {}, field);
    const log = /** @type {const} */ (`log_${key}`);
    const logarithm = toggle("Logarithm", `Logarithm ${key}`, choices[log], (isOn) =>
      choose({ [log]: isOn }),
    );
    const isNumeric = columns.some(({ name, numeric }) => numeric && name === choices[key]);
    const parts = isNumeric ? [field, logarithm] : [field];
    return element("fieldset", choices.projected?.length ? { disabled: "" } : {}, ...parts);
  });
  groups[2].append(...classFields(offer, chosen, choose));
  return element("div.lc-three", {}, ...groups);
}

/** @type {(offer: Offer, choose: Choose) => Node[]} */
function projection({ columns, choices: { projected, label } }, choose) {
  const measured = columns.filter((column) => column.measured).map((column) => column.name);
  if (measured.length < 3 && !projected.length) return [];
  const words = "Use Fisher's projection of several columns";
  const turn = toggle(words, words, projected.length > 0, (isOn) =>
    choose({ projected: isOn ? measured : [], log_across: false, log_up: false }),
  );
  if (!projected.length) return [turn];
  const items = columns
    .filter(({ axis, name }) => axis && name !== label)
    .map(({ name }) => ({ name, kept: projected.includes(name) }));
  return [turn, pills("Columns to project", items, (names) => choose({ projected: names }))];
}

/** @param {Offer} offer */
function howRead({ choices, separators, encodings }) {
  const { sheet, separator, encoding, decimal, header, split } = choices;
  const facts = [
    sheet && `sheet “${sheet}”`,
    separator && separators?.[separator],
    encoding && encodings?.[encoding],
    decimal && `decimal ${decimal === "," ? "comma" : "point"}`,
    typeof header === "number" && (header ? `header in row ${header}` : "no header"),
    split && `split by “${split}”`,
  ].filter(Boolean);
  return facts.length ? `Read with ${facts.join(", ")}` : "How the file is read";
}

/** @type {(offer: Offer, columns: any[], chosen: Choices, choose: Choose) => Node[]} */
function splitFields({ choices: { split_at: at }, splitWords }, columns, chosen, choose) {
  const options = [[null, "Guess"], ["", "No column"], ...columns];
  const fields = [
    menu("Train and test", options, chosen.split ?? null, (split) =>
      choose({ split, split_at: null }),
    ),
  ];
  const pick = (/** @type {number | string | null} */ value) => choose({ split_at: value });
  if (typeof at === "number") fields.push(numberBox("Held out from", at, pick));
  if (splitWords) fields.push(menu("Held out where it is", named(splitWords), at, pick));
  return fields;
}

/** @type {(offer: Offer, chosen: Choices, choose: Choose) => Node} */
function reading(offer, chosen, choose) {
  const { sheets, separators, encodings, columns = [], choices } = offer;
  const numbered = Array.from({ length: MOST_HEADER_ROWS }, (_, i) => [i + 1, `Row ${i + 1}`]);
  const splits = columns
    .filter((column) => column.splits && column.name !== choices.label)
    .map(({ name }) => [name, name]);
  /** @type {[keyof Choices, string, any[] | undefined][]} */
  const menus = [
    ["sheet", "Sheet", sheets?.map((name) => [name, name])],
    ["header", "Header row", [[0, "None"], ...numbered]],
    ["separator", "Separator", separators && Object.entries(separators)],
    ["encoding", "Encoding", encodings && Object.entries(encodings)],
    ["decimal", "Decimal mark", Object.entries(DECIMAL_MARKS)],
    [
      "na_is_a_name",
      "NA among names",
      [
        [false, "Is missing"],
        [true, "Is a name"],
      ],
    ],
  ];
  const fields = menus
    .filter(([, , options]) => options?.length)
    .map(([key, label, options]) =>
      menu(label, [[null, "Guess"], ...options], chosen[key] ?? null, (value) =>
        // Read in another way, the classes may have other names.
        choose({ [key]: value, classes: null, projected: null }),
      ),
    );
  if (splits.length) fields.push(...splitFields(offer, splits, chosen, choose));
  return element(
    "details",
    { "data-part": "reading", ...(offer.reason && !columns.length ? { open: "" } : {}) },
    element("summary", {}, howRead(offer)),
    element("div.lc-three", {}, ...fields),
  );
}

/**
 * @param {Offer} offer
 * @param {Choices} chosen What the user chose, without the guesses.
 * @param {Choose} choose
 * @returns {Node[]}
 */
export function tableParts(offer, chosen, choose) {
  const { rows = [], columns = [], classes = [] } = offer;
  const keep = (/** @type {string[]} */ names) => choose({ classes: names });
  return [
    rows.length && firstRows({ ...offer, columns }),
    ...(columns.length ? [columnMenus(offer, chosen, choose), ...projection(offer, choose)] : []),
    (classes.length > 2 || chosen.classes) &&
      pills("Classes to keep (some pages need exactly two)", classes, keep),
    reading(offer, chosen, choose),
  ].filter(Boolean);
}
