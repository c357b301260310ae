// Sends edits to the server one at a time, each with the draft that the one before has left.

import { call, showTrouble } from "../page.js";
import { History } from "./history.js";

export class Bench {
  history = new History();
  /** What the server is to show of the draft. */
  view = { tab: sessionStorage.getItem("editor-tab") ?? "boards", side: 0, sight: null };
  answer = null;
  #queue = Promise.resolve();
  #waiting = 0;

  /** `show` is given each answer, and whether it is the last for now. */
  constructor(show) {
    this.show = show;
  }

  /** Edits of one `run`, such as the letters of a word, are undone together. */
  edit(edit, run) {
    return this.#inTurn(async () => {
      const answer = await this.#ask(edit);
      document.getElementById("trouble").hidden = true;
      this.history.push({ ...this.history.now, draft: answer.draft }, run);
      return answer;
    });
  }

  /** Changes the view, or the history, and shows what follows. */
  look(change = () => {}) {
    return this.#inTurn(async () => {
      await change();
      return this.#ask();
    });
  }

  /** Another draft. The one before can be had back by undoing. */
  open({ draft, saved }) {
    return this.look(() => this.history.push({ draft, saved }));
  }

  /** The draft, once every edit has been made. */
  async settled() {
    while (this.#waiting) await this.#queue;
    return this.history.now;
  }

  #ask(edit) {
    return call("/api/editor/edit", { body: { draft: this.history.now.draft, edit, ...this.view } });
  }

  #inTurn(work) {
    this.#waiting += 1;
    document.body.ariaBusy = true;
    this.#queue = this.#queue
      .then(work)
      .then((answer) => this.show((this.answer = answer), this.#waiting === 1))
      .catch(showTrouble)
      .finally(() => (document.body.ariaBusy = (this.#waiting -= 1) > 0));
    return this.#queue;
  }
}
