// The draft, with what can be undone and redone. It is kept over a reload.

const KEY = "editor";
const STEPS = 200;
const STORED = 1_500_000; // characters of past and future drafts

export class History {
  #past = [];
  #future = [];
  #run = null; // what is being typed in: all of that is one step
  /** `saved` is the file on the shelf that this draft came from. */
  now = null;

  constructor() {
    try {
      const { past, now, future } = JSON.parse(localStorage.getItem(KEY));
      if (now.draft) [this.#past, this.now, this.#future] = [[...past], now, [...future]];
    } catch {
      // nothing was kept
    }
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  push(next, run = null) {
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    if (this.now && !(run && run === this.#run)) this.#past = [...this.#past, this.now].slice(-STEPS);
    [this.now, this.#future, this.#run] = [next, [], run];
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    [this.now, this.#run] = [from.pop(), null];
  }

  /** False if the browser will not keep even the draft itself. */
  store() {
    const steps = Math.floor(STORED / JSON.stringify(this.now).length / 2);
    return [steps, 0].some((count) => {
      const last = (list) => list.slice(Math.max(0, list.length - count));
      try {
        localStorage.setItem(KEY, JSON.stringify({ past: last(this.#past), now: this.now, future: last(this.#future) }));
        return true;
      } catch {
        return false;
      }
    });
  }
}
