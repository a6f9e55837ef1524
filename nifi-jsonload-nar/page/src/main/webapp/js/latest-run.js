/** Runs a task after a pause in the edits. Only one run is under way at a time, and only the last one counts. */
export class LatestRun {
  #task;
  #wanted = 0;
  #timer = 0;
  #queue = Promise.resolve();

  /** @param {(isLatest: () => boolean) => Promise<void>} task it must not throw */
  constructor(task) {
    this.#task = task;
  }

  /** @param {number} pauseMillis */
  request(pauseMillis) {
    const own = ++this.#wanted;
    const isLatest = () => own === this.#wanted;
    window.clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#queue = this.#queue.then(() => (isLatest() ? this.#task(isLatest) : undefined));
    }, pauseMillis);
  }
}
