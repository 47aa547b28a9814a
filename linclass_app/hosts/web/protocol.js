// Generated from the engine's types by `python -m tools.protocol`. Do not edit.
export const KEEPS_ROWS = new Set(["add", "basis", "bumps", "centre-line", "class", "clear", "drag", "erase", "flip", "mark", "merge-test-set", "method", "move", "option", "positive", "probe", "relabel", "rivals", "set", "stop", "threshold", "view"]);
