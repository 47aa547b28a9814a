/**
 * The shapes of what Python sends. The modules named here are their definitions.
 *
 * @typedef {Record<string, any>} Trace figures/traces.py
 * @typedef {Record<string, any>} Block figures/blocks.py
 * @typedef {Record<string, any>} Picture figures/picture.py
 * @typedef {{board: Trace[], caption: string, marks: Record<string, any>}} Frame
 * @typedef {{key: string, frames: Frame[], thinned: boolean}} Playback
 * @typedef {{op: string} & Record<string, any>} Edit scene/edits.py and workspace.py
 * @typedef {[number, number]} Pair
 * @typedef {{x: Pair, y: Pair, equal_scale: boolean}} View
 * @typedef {{x: number[], y: number[], labels: number[], roles: number[], class_names: string[],
 *   axis_names: string[], lifted?: {base: Points, moved: number[]}}} Points
 * @typedef {{points: Points, view: View, settings: Record<string, any>}} Scene
 * @typedef {{title: string, range: Pair, log?: boolean, ticks?: number[], labels?: string[]}} Axis
 * @typedef {{x: Axis, y: Axis, equal: boolean}} Axes
 * @typedef {{colours: string[], symbols: string[]}} Palette
 */
export {};
