// How counters and callouts are drawn at each zoom. It avoids restyling every counter in one frame.

const COUNTER = 56; // across, in map units
const LARGEST_COUNTER = 75; // px
const SMALLEST_DETAIL = 32; // px
const AT_ONCE = 16; // counters that change their detail in one frame

export class Detail {
  #far = false;
  #frame = 0;
  #done = null;

  constructor(world) {
    this.world = world;
    this.counters = world.querySelector("[data-layer='counters']");
    if (this.counters) new MutationObserver(() => this.#simplify(Infinity)).observe(this.counters, { childList: true });
  }

  /** `done` is called once every counter has changed. */
  suit(zoom, done = null) {
    const steady = Math.min(1, LARGEST_COUNTER / (COUNTER * zoom));
    for (const { style } of this.world.querySelectorAll(".live")) {
      style.setProperty("--steady", steady);
      style.setProperty("--legible", Math.min(1.2 / zoom, Math.max(1, 1 / zoom)));
    }
    if (!this.counters) return done?.();
    this.#done = done;
    this.counters.style.setProperty("--counter-scale", steady);
    this.#far = COUNTER * zoom < SMALLEST_DETAIL;
    this.#simplify(0);
  }

  #simplify(most) {
    cancelAnimationFrame(this.#frame);
    const behind = [...this.counters.children].filter((counter) => counter.hasAttribute("data-far") !== this.#far);
    for (const counter of behind.slice(0, most)) counter.toggleAttribute("data-far", this.#far);
    if (behind.length > most) return void (this.#frame = requestAnimationFrame(() => this.#simplify(AT_ONCE)));
    this.#done?.();
    this.#done = null;
  }
}
