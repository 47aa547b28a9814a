/** What a point is for: Role in scene/points.py. */

export const [TRAINING, HELD_OUT, OUTLIER] = [0, 1, 2];
export const ROLE_NAMES = ["training", "held out", "outlier"];
