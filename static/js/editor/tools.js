// The tool in hand, and its use on the map. One finger or the left button draws; two, or another button, move the map.

import { hexAt, nameOf } from "../map/hexes.js";
import { Stroke, under } from "./strokes.js";

const [cursor, layer, hint, hand, tip] = ["cursor", "strokes", "hint", "hand", "tip"].map((id) => document.getElementById(id));

export class Tools {
  #tool = null; // its button's dataset
  #drawing = null;

  /** `use` is given an edit, and settles when its result is on show. `changed` is told of each new tool. */
  constructor(camera, use, changed) {
    Object.assign(this, { camera, use, changed });
    camera.yields = (event) => Boolean(this.#tool) && event.button === 0;
    camera.map.addEventListener("pointerdown", (event) => this.#press(event));
    camera.map.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", ({ pointerId }) => this.#drawing?.id === pointerId && this.finish());
    addEventListener("pointercancel", () => this.#abandon());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.take(null));
    document.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-tool], #hand");
      if (button) this.take(button === hand || this.#holds(button) ? null : button);
    });
  }

  get edit() {
    return this.#tool && JSON.parse(this.#tool.tool);
  }

  /** The kind of stroke that it makes. */
  get kind() {
    return this.#tool?.stroke;
  }

  get drawing() {
    return Boolean(this.#drawing);
  }

  /** Begins a stroke, or puts another in its place. `id` is its pointer's. */
  draw(stroke, id = null) {
    this.#abandon();
    const path = layer.appendChild(document.createElementNS(layer.namespaceURI, "path"));
    path.classList.add(this.#tool.stroke);
    path.style.color = this.#tool.colour ?? "";
    path.setAttribute("d", stroke.path);
    this.#drawing = { path, id, stroke };
  }

  finish() {
    const { path, stroke } = this.#drawing;
    this.#drawing = null;
    this.use({ ...this.edit, ...stroke.taken }).finally(() => path.remove());
    if ("once" in this.#tool) this.take(null);
  }

  take(button) {
    this.#abandon();
    this.#tool = button && { ...button.dataset };
    hint.textContent = this.#tool?.hint ?? "";
    cursor.setAttribute("d", "");
    this.camera.map.classList.toggle("drawing", Boolean(button));
    this.show();
    this.changed();
  }

  /** A tool goes with its button. */
  show() {
    const buttons = [...document.querySelectorAll("[data-tool]")];
    if (this.#tool && !buttons.some((button) => this.#holds(button))) return this.take(null);
    for (const button of buttons) button.ariaPressed = this.#holds(button);
    hand.ariaPressed = !this.#tool;
  }

  #holds({ dataset }) {
    return dataset.tool === this.#tool?.tool && dataset.stroke === this.#tool.stroke;
  }

  #press(event) {
    if (!event.isPrimary) return this.#abandon();
    if (!this.camera.yields(event) || event.target.closest(".zoom, #jump")) return;
    this.draw(new Stroke(this.kind, this.camera.pointOf(event)), event.pointerId);
    this.#move(event);
  }

  #move(event) {
    const point = this.camera.pointOf(event);
    const over = this.camera.map.contains(event.target);
    tip.textContent = (over && nameOf(hexAt(point))) || "";
    cursor.setAttribute("d", over && this.#tool && event.pointerType !== "touch" ? under(this.#tool.stroke, point) : "");
    if (this.#drawing?.id !== event.pointerId) return;
    this.#drawing.stroke.to(point);
    this.#drawing.path.setAttribute("d", this.#drawing.stroke.path);
  }

  #abandon() {
    this.#drawing?.path.remove();
    this.#drawing = null;
  }
}
