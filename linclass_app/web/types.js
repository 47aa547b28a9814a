/**
 * The shapes of what Python sends. The modules named here are their definitions.
 *
 * @typedef {Record<string, any>} Trace figures/traces.py
 * @typedef {Record<string, any>} Block figures/blocks.py
 * @typedef {Record<string, any>} Picture figures/picture.py
 * @typedef {Record<string, any>} Widget controls.py
 * @typedef {Record<string, any>} Update work/session.py
 * @typedef {{board: Trace[], caption: string, marks: Record<string, any>, sizes?: number[]}} Frame
 * @typedef {{frames: Frame[], thinned: boolean}} Playback
 * @typedef {{op: string} & Record<string, any>} Edit work/edits.py
 * @typedef {number[]} Pair
 * @typedef {{x: Pair, y: Pair, equal_scale: boolean}} View
 * @typedef {{x: number[], y: number[], labels: number[], roles: number[]}} Columns
 * @typedef {{class_names: string[], axis_names: string[]}} Names
 * @typedef {Columns & Names & {lifted?: {base: Points, moved: number[]}}} Points
 * @typedef {{points: Points, view: View, settings: Record<string, any>}} Scene
 * @typedef {{title: string, range: Pair, log?: boolean, ticks?: number[], labels?: string[]}} Axis
 * @typedef {{x: Axis, y: Axis, equal: boolean}} Axes
 * @typedef {{colours: string[], symbols: string[]}} Palette
 *
 * @typedef {object} Kept Work as a browser stores it: work/session.py
 * @property {string} root
 * @property {Record<string, string>} records
 * @property {Entry[]} pending
 * @property {string} [arrival]
 *
 * @typedef {object} Entry An edit, or work handed back.
 * @property {Edit} [edit]
 * @property {string} [page]
 * @property {string} [on]
 * @property {Kept} [kept]
 *
 * @typedef {object} Sender Where a control's edits go.
 * @property {(edit: Edit) => void} commit
 * @property {(edit: Edit) => void} [propose]
 * @property {(name: string) => void} [open]
 * @property {(page: string) => string} [address]
 * @property {(name: string) => void} [save]
 *
 * @typedef {object} Host What the app and the site each provide.
 * @property {(message: object) => void} deliver Sends the log to the engine.
 * @property {(build: () => object) => Promise<any>} request Asks the engine once, when it can
 *   answer: work/questions.py.
 * @property {(preview: import("./sync/preview.js").Preview) => void} connect Gives the preview
 *   its line.
 * @property {(page: string) => string} address The full address of a page.
 * @property {string} waiting What to say when the engine is slow to answer.
 * @property {boolean} [exportsFigure] Whether it can make an HTML file of the figure.
 */
export {};
