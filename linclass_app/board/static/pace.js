/** Spaces out a gesture's redraws of the panel and the notes, so that the board keeps up. */

const LEAST_WAIT_MS = 80;
const MOST_WAIT_MS = 1000;
/** The wait is this many times what the last redraw cost. */
const REST_RATIO = 6;
const TWO_FRAMES_MS = 33;

const nextFrame = () => new Promise(requestAnimationFrame);

export class Pace {
  askedAt = 0;
  dueAt = 0;

  get isDue() {
    return performance.now() > this.dueAt;
  }

  begin() {
    this.askedAt = performance.now();
    this.dueAt = this.askedAt + MOST_WAIT_MS;
  }

  /** A 3D surface is paid for in the frames after it is drawn, so those count too. */
  async end() {
    await nextFrame();
    await nextFrame();
    const cost = performance.now() - this.askedAt - TWO_FRAMES_MS;
    this.dueAt = this.askedAt + Math.min(MOST_WAIT_MS, LEAST_WAIT_MS + REST_RATIO * Math.max(0, cost));
  }
}
