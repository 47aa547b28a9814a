/** Spaces out a gesture's redraws of the panel and the notes, so that the board keeps up. */

const LEAST_WAIT_MS = 80;
const MOST_WAIT_MS = 1000;
/** The wait is this many times what the last redraw cost. */
const REST_RATIO = 6;
const TWO_FRAMES_MS = 33;

const nextFrame = () => new Promise(requestAnimationFrame);

export class Pace {
  askedAt = 0;
  timer = 0;
  isDue = true;
  isOwed = false;

  /**
   * @param {() => void} catchUp Asks for a redraw that was skipped, in case the hand has stopped.
   */
  constructor(catchUp) {
    this.catchUp = catchUp;
  }

  /**
   * Whether this request takes the panel along.
   * @param {boolean} always
   */
  begin(always) {
    this.isOwed = !always && !this.isDue;
    if (this.isOwed) return false;
    this.askedAt = performance.now();
    this.isDue = false;
    this.wait(MOST_WAIT_MS);
    return true;
  }

  /** A 3D surface is paid for in the frames after it is drawn, so those count too. */
  async end() {
    await nextFrame();
    await nextFrame();
    const cost = performance.now() - this.askedAt - TWO_FRAMES_MS;
    this.wait(Math.min(MOST_WAIT_MS, LEAST_WAIT_MS + REST_RATIO * Math.max(0, cost)));
  }

  /** @param {number} milliseconds From the last request. */
  wait(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => {
        this.isDue = true;
        if (this.isOwed) this.catchUp();
      },
      this.askedAt + milliseconds - performance.now(),
    );
  }
}
