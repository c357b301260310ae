// Tells apart what pointers do on the map: a click or tap, a drag, a pinch, a long press, and the wheel.

const SLOP = { mouse: 5, pen: 8, touch: 12 }; // px that a press may wander and still be a click
const LONG_PRESS = 450; // ms

export class Gestures {
  #pointers = new Map();
  #lent = null; // the pointer that is drawing, and moves the map only with a second one
  #doing = null; // "dragging" or "holding", until the next press
  #timer = 0;
  #since = 0;

  /** The camera says which presses it `yields`, and is told to `slide`, to `zoomAt`, and where a finger is `held`. */
  constructor(camera, anyButton) {
    Object.assign(this, { camera, anyButton });
    const { map } = camera;
    map.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => this.#release(event));
    map.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    map.addEventListener("contextmenu", (event) => (this.#doing === "holding" || event.pointerType === "touch") && event.preventDefault());
    // The click that ends a drag or a long press is not a click on a hex.
    map.addEventListener("click", (event) => event.detail && this.#doing && event.stopPropagation(), true);
  }

  get pressed() {
    return this.#pointers.size > 0;
  }

  get dragging() {
    return this.pressed && this.#doing === "dragging";
  }

  #press(event) {
    clearTimeout(this.#timer);
    if (event.isPrimary) {
      this.#pointers.clear(); // a release may have been lost to a menu
      this.#lent = this.camera.yields(event) ? event.pointerId : null;
    }
    this.#since = event.timeStamp;
    this.#doing = this.pressed ? "dragging" : null;
    if (event.button === 2 && !this.anyButton) return;
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    // Not with a mouse, whose button is often held while thinking.
    const mayHold = event.pointerType !== "mouse" && !this.#doing && !event.target.closest("button");
    if (mayHold && this.camera.held) this.#timer = setTimeout(() => this.#hold(event), LONG_PRESS);
  }

  #hold(event) {
    this.#doing = "holding";
    this.camera.held(event);
  }

  /** On a busy page, the timer can overtake what the finger did in time. */
  #recant({ timeStamp }) {
    if (this.#doing !== "holding" || timeStamp - this.#since >= LONG_PRESS) return;
    this.#doing = null;
    this.camera.held(null);
  }

  #move(event) {
    const { pointerId, pointerType, clientX, clientY } = event;
    const from = this.#pointers.get(pointerId);
    if (!from) return;
    this.#recant(event);
    if (this.#doing === "holding") return this.camera.held(event);
    const [across, down] = [clientX - from[0], clientY - from[1]];
    if (!this.#doing && Math.hypot(across, down) <= (SLOP[pointerType] ?? SLOP.mouse)) return;
    clearTimeout(this.#timer);
    this.#doing = "dragging";
    this.#pointers.set(pointerId, [clientX, clientY]);
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (pointerId === this.#lent && !other) return;
    this.camera.map.classList.add("dragging");
    if (!other) return this.camera.slide(across, down);
    // The map follows the point between the fingers, and their spread.
    const spread = (x, y) => Math.hypot(x - other[0], y - other[1]) || 1;
    this.camera.slide(across / 2, down / 2);
    this.camera.zoomAt(spread(clientX, clientY) / spread(...from), (clientX + other[0]) / 2, (clientY + other[1]) / 2);
  }

  #release(event) {
    this.#recant(event);
    clearTimeout(this.#timer);
    this.#pointers.delete(event.pointerId);
    this.camera.map.classList.remove("dragging");
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1); // a pinch comes as ctrl-wheel
    this.camera.zoomAt(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 600), event.clientX, event.clientY);
  }
}
