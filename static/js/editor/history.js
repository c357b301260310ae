// One draft, with what can be undone and redone. Its tab keeps it over a reload, and the browser until it is saved.

import { newKey, read } from "./drafts.js";

export const OF_THE_TAB = "editor";
const STEPS = 200;
// Characters of past and future drafts. All drafts share the browser's room.
const STORED = { tab: 1_500_000, browser: 100_000 };

export class History {
  #past;
  #future;
  #run = null; // what is being typed in: all of that is one step
  #shelved; // `now` as it was opened or last saved
  #stamp; // of the browser's copy, when this tab last read or wrote it

  constructor({ now, saved = null, waiting = [], past = [], future = [], shelved = "", key = newKey(), stamp }) {
    /** The `draft`, and the File tab's `source` while that cannot be read. */
    this.now = now;
    /** The file on the shelf that it came from or last went to. Undoing leaves this alone. */
    this.saved = saved;
    /** Edits that the server has yet to make. */
    this.waiting = waiting;
    this.key = key;
    [this.#past, this.#future, this.#shelved, this.#stamp] = [past, future, shelved, stamp];
  }

  static of({ draft, saved }) {
    return new History({ now: { draft }, saved, shelved: JSON.stringify({ draft }) });
  }

  get unsaved() {
    return this.waiting.length > 0 || JSON.stringify(this.now) !== this.#shelved;
  }

  /** Notes that the shelf has all of that step. */
  shelve(step) {
    this.#shelved = JSON.stringify(step);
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
    const inBrowser = this.#storeInBrowser();
    return this.#write(sessionStorage, OF_THE_TAB, STORED.tab) && inBrowser;
  }

  /** Two tabs share one copy until they differ. The one that did not write it last then makes its own. */
  #storeInBrowser() {
    const there = read(localStorage, this.key);
    const content = ({ now, waiting, saved, shelved }) => JSON.stringify([now, waiting, saved, shelved]);
    if (there && content(there) === content(this.#record)) {
      this.#stamp = there.stamp;
      return true;
    }
    if (there && there.stamp !== this.#stamp) this.key = newKey();
    this.#stamp = newKey();
    if (this.unsaved) return this.#write(localStorage, this.key, STORED.browser);
    localStorage.removeItem(this.key);
    return true;
  }

  #write(storage, key, room) {
    const steps = Math.floor(room / JSON.stringify(this.now).length / 2);
    return [steps, 0].some((count) => {
      const last = (list) => list.slice(Math.max(0, list.length - count));
      try {
        storage.setItem(key, JSON.stringify({ ...this.#record, past: last(this.#past), future: last(this.#future) }));
        return true;
      } catch {
        return false;
      }
    });
  }

  get #record() {
    const { now, saved, waiting, key } = this;
    return { now, saved, waiting, key, shelved: this.#shelved, stamp: this.#stamp, at: Date.now() };
  }
}
