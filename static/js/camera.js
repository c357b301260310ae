// Pan and zoom, as one CSS transform on the world.

const COUNTER = 56; // across, in map units
const LARGEST_COUNTER = 75; // px
const SMALLEST_DETAIL = 32; // px
const MOST_ZOOM = 2.6;
const MOST_ZOOM_TO_FIT = 1.7;
const READABLE = 0.85; // the least zoom at which a game opens
const DRAG_FROM = 5; // px

export class Camera {
  #x = 0;
  #y = 0;
  #zoom = 1;
  #extent = [0, 0, 1, 1];
  #pointers = new Map();
  #travelled = 0;
  #settling = 0;
  #framed = 0; // the window's width at the last framing
  #lent = null; // the pointer that is drawing, and moves the map only with a second one
  /** Whether a press is for something else than moving the map. */
  yields = () => false;

  constructor(map, world, { anyButton = false } = {}) {
    this.anyButton = anyButton;
    this.map = map;
    this.world = world;
    map.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => this.#release(event));
    map.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // The click that ends a drag is not a click on a hex.
    map.addEventListener("click", (event) => event.detail && this.#travelled > DRAG_FROM && event.stopPropagation(), true);
    new ResizeObserver(() => this.#place(this.#x, this.#y, this.#zoom)).observe(map);
  }

  get dragging() {
    return this.#pointers.size > 0 && this.#travelled > DRAG_FROM;
  }

  open(extent, box) {
    this.#extent = extent;
    // The whole map if it can be read at that size, or else as much as can be, round the action.
    const { clientWidth, clientHeight } = this.map;
    const zoom = Math.min(MOST_ZOOM_TO_FIT, Math.max(READABLE, this.#zoomToFit(extent)));
    const offset = (axis, size) => {
      const spare = Math.max(0, (extent[axis + 2] - size / zoom) / 2);
      const middle = extent[axis] + extent[axis + 2] / 2;
      const centre = Math.min(middle + spare, Math.max(middle - spare, box[axis] + box[axis + 2] / 2));
      return size / 2 - centre * zoom;
    };
    this.#place(offset(0, clientWidth), offset(1, clientHeight), zoom);
    clearTimeout(this.#settling); // nothing has been drawn at another size
    this.#sizeCounters();
  }

  /** Another map, all in view. */
  fit(extent) {
    this.#extent = extent;
    this.#showAll(false);
  }

  /** The map point under a pointer event. */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.map.getBoundingClientRect();
    return [(clientX - left - this.#x) / this.#zoom, (clientY - top - this.#y) / this.#zoom];
  }

  shows([left, top, width, height]) {
    const overlaps = (from, length, size) => from < size && from + length * this.#zoom > 0;
    return (
      overlaps(this.#x + left * this.#zoom, width, this.map.clientWidth) &&
      overlaps(this.#y + top * this.#zoom, height, this.map.clientHeight)
    );
  }

  step(how) {
    if (how === "fit") this.#showAll();
    else this.#zoomBy(how === "in" ? 1.3 : 1 / 1.3, this.map.clientWidth / 2, this.map.clientHeight / 2, true);
  }

  panBy(across, down) {
    this.#place(this.#x + across, this.#y + down, this.#zoom, true);
  }

  /** Glides just far enough to keep one of the points clear of the map's edges. */
  keepInView(points) {
    if (this.#pointers.size || !points.length) return;
    const shift = (at, size) => {
      const margin = Math.min(this.#showsAll ? 0 : 150 * this.#zoom, size / 3);
      return Math.max(0, margin - at) + Math.min(0, size - margin - at);
    };
    const shifts = points.map(([x, y]) => [
      shift(this.#x + x * this.#zoom, this.map.clientWidth),
      shift(this.#y + y * this.#zoom, this.map.clientHeight),
    ]);
    const [across, down] = shifts.sort((one, other) => Math.hypot(...one) - Math.hypot(...other))[0];
    if (across || down) this.panBy(across, down);
  }

  /** Fits the box, unless it is in view already and at much the right size: a class should not be made seasick. */
  frame([left, top, width, height], mostZoom) {
    const { clientWidth, clientHeight } = this.map;
    const zoom = Math.min(mostZoom, this.#zoomToFit([left, top, width, height]));
    const inside = (at, from, length, size) => at + from * this.#zoom >= -1 && at + (from + length) * this.#zoom <= size + 1;
    const shown = inside(this.#x, left, width, clientWidth) && inside(this.#y, top, height, clientHeight);
    if (shown && zoom < this.#zoom * 1.3 && this.#framed === clientWidth) return;
    // Where the map is large enough, it fills the window.
    const offset = (axis, middle, size) => {
      const [from, length] = [this.#extent[axis], this.#extent[axis + 2]];
      const half = Math.min(length, size / zoom) / 2;
      return size / 2 - Math.min(from + length - half, Math.max(from + half, middle)) * zoom;
    };
    this.#place(offset(0, left + width / 2, clientWidth), offset(1, top + height / 2, clientHeight), zoom, this.#framed > 0);
    this.#framed = clientWidth;
  }

  get #showsAll() {
    return this.#zoom <= this.#zoomToFit(this.#extent) * 1.01;
  }

  #zoomToFit([, , width, height]) {
    return Math.min(this.map.clientWidth / width, this.map.clientHeight / height);
  }

  #showAll(glide = true) {
    const { clientWidth, clientHeight } = this.map;
    const [left, top, width, height] = this.#extent;
    const zoom = Math.min(MOST_ZOOM_TO_FIT, this.#zoomToFit(this.#extent));
    this.#place(clientWidth / 2 - (left + width / 2) * zoom, clientHeight / 2 - (top + height / 2) * zoom, zoom, glide);
  }

  #zoomBy(factor, x, y, glide = false) {
    const whole = this.#zoomToFit(this.#extent);
    const zoom = Math.min(MOST_ZOOM, Math.max(Math.min(whole, 1) * 0.85, this.#zoom * factor));
    const ratio = zoom / this.#zoom;
    this.#place(x - (x - this.#x) * ratio, y - (y - this.#y) * ratio, zoom, glide);
  }

  #place(x, y, zoom, glide = false) {
    const [left, top, width, height] = this.#extent;
    // Some of the map always reaches the middle of the window.
    const held = (at, from, length, size) => Math.min(size / 2 - from * zoom, Math.max(size / 2 - (from + length) * zoom, at));
    if (zoom !== this.#zoom) {
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#sharpen(), glide ? 380 : 110);
    }
    this.#x = held(x, left, width, this.map.clientWidth);
    this.#y = held(y, top, height, this.map.clientHeight);
    this.#zoom = zoom;
    this.world.classList.toggle("gliding", glide);
    this.world.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${zoom})`;
  }

  /** Without `will-change` for two frames, the map is drawn again at its new size. */
  #sharpen() {
    const { classList } = this.world;
    this.#sizeCounters();
    classList.add("sharpening");
    requestAnimationFrame(() => requestAnimationFrame(() => classList.remove("sharpening")));
  }

  #sizeCounters() {
    this.world.style.setProperty("--steady", Math.min(1, LARGEST_COUNTER / (COUNTER * this.#zoom)));
    this.world.style.setProperty("--legible", Math.min(1.2 / this.#zoom, Math.max(1, 1 / this.#zoom)));
    this.world.classList.toggle("far", COUNTER * this.#zoom < SMALLEST_DETAIL);
  }

  #press(event) {
    if (!this.#pointers.size) this.#travelled = 0;
    if (event.isPrimary) this.#lent = this.yields(event) ? event.pointerId : null;
    if (event.button !== 2 || this.anyButton) this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
  }

  #drag({ pointerId, clientX, clientY }) {
    const from = this.#pointers.get(pointerId);
    if (!from) return;
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    const [across, down] = [clientX - from[0], clientY - from[1]];
    this.#pointers.set(pointerId, [clientX, clientY]);
    this.#travelled += Math.hypot(across, down);
    if (!this.dragging || (pointerId === this.#lent && !other)) return;
    this.map.classList.add("dragging");
    if (other) {
      const { left, top } = this.map.getBoundingClientRect();
      const spread = (x, y) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.#zoomBy(spread(clientX, clientY) / spread(...from), other[0] - left, other[1] - top);
    } else {
      this.#place(this.#x + across, this.#y + down, this.#zoom);
    }
  }

  #release({ pointerId }) {
    this.#pointers.delete(pointerId);
    this.map.classList.remove("dragging");
  }

  #wheel(event) {
    event.preventDefault();
    const { left, top } = this.map.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1); // a pinch comes as ctrl-wheel
    this.#zoomBy(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 600), event.clientX - left, event.clientY - top);
  }
}
