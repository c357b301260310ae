// The dice's sheet, and their seal under the log. The browser remembers each game's seal, so that nobody has to.

import { call, showTrouble } from "./page.js";

export class Dice {
  #sheet = document.getElementById("luck");
  #seal = document.getElementById("seal");
  #game = null;

  constructor(token) {
    this.token = token;
    document.querySelector("[data-card='luck']").addEventListener("click", () => this.#fetch());
  }

  update({ map }) {
    this.#game = map?.terrain ?? this.#game; // a class's link moves from game to game
    if (map || !this.#sheet.hidden) this.#fetch();
  }

  async #fetch() {
    const answer = await call("/api/dice", { token: this.token }).catch(() => null); // the page says when it is offline
    if (!answer) return;
    this.#sheet.innerHTML = answer.markup;
    if (answer.hash) this.#keep(answer.hash);
  }

  #keep(hash) {
    const key = `seal:${this.#game}`;
    const first = localStorage.getItem(key) ?? hash;
    localStorage.setItem(key, first);
    if (first !== hash) showTrouble({ message: `${this.#seal.dataset.changed} ${first}` });
    this.#seal.querySelector("code").textContent = `${hash.slice(0, 16)}…`;
    this.#seal.hidden = false;
  }
}
