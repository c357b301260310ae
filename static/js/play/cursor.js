// The keyboard's place on the map. It shows while the map has the focus, unless a pointer gave it that.

import { centreOf, hexAt, hexesIn, nameOf } from "../map/hexes.js";
import { say } from "./speech.js";

const PAN = { ArrowLeft: [120, 0], ArrowRight: [-120, 0], ArrowUp: [0, 120], ArrowDown: [0, -120] };
const ZOOM = { "+": "in", "=": "in", "-": "out", 0: "fit" };
const TYPING = "select, textarea, input:not([type='checkbox'], [type='file'])";

/** Whether a key is the page's own to act on. */
export function isFree(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]") || event.target.matches(TYPING));
}

export class Cursor {
  hex = null;
  #mark = document.getElementById("hex-cursor");
  #jump = document.getElementById("jump");
  #keys = document.getElementById("keys");
  #pressed = false;
  #began = null; // what `start` gave as the cursor went
  #known = { extent: null };

  /** `moved` is told of each new hex, and `left` when the cursor goes. `start` may give the hex to begin at. */
  constructor(camera, { moved, left, start = () => null }) {
    Object.assign(this, { camera, moved, left, start });
    const { map } = camera;
    map.addEventListener("focus", () => this.#pressed || this.shown || this.#resume());
    map.addEventListener("blur", () => this.#hide());
    map.addEventListener("pointerdown", () => {
      this.#pressed = true;
      this.#hide();
    });
    addEventListener("keydown", ({ key }) => (this.#pressed &&= key !== "Tab"), true);
    this.#jump.addEventListener("submit", (event) => this.#goToNamed(event));
    this.#jump.addEventListener("input", ({ target }) => target.setCustomValidity(""));
    this.#jump.addEventListener("focusout", () => (this.#jump.hidden = true));
    this.#jump.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.#resume();
    });
    document.getElementById("help").addEventListener("click", () => this.#keys.showModal());
  }

  get shown() {
    return this.camera.map.classList.contains("keyed");
  }

  /** The hex of that name, if the map has one. */
  find(name) {
    const found = (same) => this.#hexes.find((hex) => same(nameOf(hex)));
    return found((one) => one === name) ?? found((one) => one.toUpperCase() === name.toUpperCase());
  }

  /** Whether the key was one of those that every map has. */
  key({ key, shiftKey }) {
    if (key in PAN && shiftKey) this.camera.panBy(...PAN[key]);
    else if (key in PAN) this.#step(PAN[key]);
    else if (key in ZOOM) this.camera.step(ZOOM[key]);
    else if (key.toUpperCase() === "G") this.#ask();
    else if (key === "?") this.#keys.showModal();
    else return false;
    return true;
  }

  /** `more` goes on to `moved`. */
  goTo(hex, ...more) {
    const [x, y] = centreOf((this.hex = hex));
    this.#mark.setAttribute("transform", `translate(${x} ${y})`);
    this.#pressed = false;
    this.camera.map.classList.add("keyed");
    this.camera.map.focus();
    this.camera.keepInView([[x, y]]);
    say(nameOf(hex));
    this.moved(hex, ...more);
  }

  get #hexes() {
    const { extent } = this.camera;
    if (this.#known.extent !== extent) this.#known = { extent, hexes: hexesIn(extent) };
    return this.#known.hexes;
  }

  #has([column, half]) {
    return this.#hexes.some((hex) => hex[0] === column && hex[1] === half);
  }

  #resume() {
    const { camera } = this;
    const inView = (hex) => hex && camera.shows([...centreOf(hex), 0, 0]);
    const start = this.start();
    const choices = [String(start) !== this.#began && start, inView(this.hex) && this.hex, start, hexAt(camera.middle), this.#hexes[0]];
    const hex = choices.find((one) => one && this.#has(one));
    if (hex) this.goTo(hex);
  }

  #hide() {
    if (!this.shown) return;
    this.camera.map.classList.remove("keyed");
    this.#began = String(this.start());
    this.left();
  }

  /** Left and right keep to the row, as its hexes are numbered. The first press only shows the cursor. */
  #step([across, down]) {
    if (!this.shown) return this.#resume();
    const [column, half] = [this.hex[0] - Math.sign(across), this.hex[1]];
    const halves = across ? (half % 2 ? [1, -1] : [-1, 1]) : [-2 * Math.sign(down)];
    const next = halves.map((by) => [column, half + by]).find((hex) => this.#has(hex));
    if (next) this.goTo(next);
  }

  #ask() {
    this.#jump.reset();
    this.#jump.hidden = false;
    this.#jump.elements.hex.focus();
  }

  #goToNamed(event) {
    event.preventDefault();
    const field = this.#jump.elements.hex;
    const hex = this.find(field.value.trim());
    if (hex) return this.goTo(hex);
    field.setCustomValidity(field.dataset.unknown);
    field.reportValidity();
  }
}
