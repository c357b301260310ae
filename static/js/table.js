// The table's menu, and the clicks on the map that are not moves: pointing, marking hexes, filling in a correction.

import { confirmed } from "./controls.js";
import { hexAt, nameOf } from "./hexes.js";
import { OrderForm } from "./orderform.js";

const LONG_PRESS = 550; // ms

export class Table {
  #root = document.getElementById("table");
  #talk = document.getElementById("talk");
  #correction = new OrderForm(document.getElementById("correction"), (text, then) => this.#say(text, then));
  #staging = new OrderForm(document.getElementById("staging"), (text, then) => this.wire.order(text, then));
  #forms = [this.#correction, this.#staging];
  #pressed = false; // the click that ends a long press is not another

  constructor(wire, camera, chat) {
    Object.assign(this, { wire, camera, chat });
    document.getElementById("roll").addEventListener("submit", (event) => this.#roll(event));
    this.#listenForLongPresses();
  }

  /** Whether the click was the table's. */
  click(event) {
    const control = event.target.closest("[data-card], [data-pick], [data-say], [data-post], [data-skip]");
    if (!control) return this.camera.map.contains(event.target) && this.#onTheMap(event);
    const { card, pick, say, post, skip } = control.dataset;
    if (card) this.#show(control.ariaExpanded === "true" ? null : card);
    else if (pick) this.#pick(document.body.dataset.picks === pick ? null : pick);
    else if (post) this.wire.tell("post", JSON.parse(post));
    else if (!confirmed(control, event)) return true;
    else if (say) this.#say(say);
    else this.wire.tell("settings", { skip: skip === "true" });
    return true;
  }

  /** Whether there was anything to put away. */
  dismiss() {
    const open = Boolean(document.body.dataset.picks || this.#root.querySelector("[aria-expanded='true']"));
    this.#pick(null);
    this.#show(null);
    return open;
  }

  update({ seated, over, map }) {
    for (const part of map ? this.#root.querySelectorAll("[data-tool]") : []) part.hidden = !map.tools.includes(part.dataset.tool);
    if (seated !== undefined) this.#root.toggleAttribute("data-seated", seated);
    if (over !== undefined) this.#root.toggleAttribute("data-over", over);
    if (over && !this.#talk.hidden) this.#show(null);
  }

  refresh() {
    for (const form of this.#forms) form.refresh();
    if (document.body.dataset.picks && !this.#picker) this.#pick(null);
  }

  get #picker() {
    return document.querySelector(`[data-pick="${document.body.dataset.picks}"]`);
  }

  #onTheMap(event) {
    if (event.target.closest("button")) return false;
    const hex = nameOf(hexAt(this.camera.pointOf(event)));
    const { picks } = document.body.dataset;
    const units = event.target.closest("[data-units]")?.dataset.units;
    const form = this.#forms.find((one) => one.shown && (one.needs("hex") || one.needs("unit")));
    if (this.#pressed || !hex) return this.#pressed;
    if (event.altKey || picks === "ping") {
      this.#ping(hex);
      this.#pick(null);
    } else if (picks) this.wire.tell("post", { units: JSON.parse(this.#picker.dataset.for), toggle: hex });
    else if (!form) return false;
    else if (!units || !form.needs("unit")) form.takeHex(hex);
    else if (form === this.#staging) form.takeUnit(units.split(","), hex);
    else this.wire.tell("click", { what: "select", value: units });
    return true;
  }

  #ping(hex) {
    if (hex && this.#root.hasAttribute("data-seated")) this.wire.tell("ping", { hex });
  }

  /** Not with a mouse, whose button is often held while thinking. */
  #listenForLongPresses() {
    const { map } = this.camera;
    let timer = 0;
    map.addEventListener("pointerdown", (event) => {
      clearTimeout(timer);
      this.#pressed = false;
      if (event.pointerType === "mouse" || !event.isPrimary || event.target.closest("button")) return;
      timer = setTimeout(() => {
        this.#pressed = !this.camera.dragging;
        if (this.#pressed) this.#ping(nameOf(hexAt(this.camera.pointOf(event))));
      }, LONG_PRESS);
    });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(timer));
    map.addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
  }

  #pick(what) {
    if (what) document.body.dataset.picks = what;
    else delete document.body.dataset.picks;
  }

  #show(name) {
    for (const button of this.#root.querySelectorAll("[data-card]")) {
      button.ariaExpanded = button.dataset.card === name;
      document.getElementById(button.dataset.card).hidden = button.dataset.card !== name;
    }
    this.chat.catchUp();
    if (name === "chat") document.querySelector("#remark input").focus();
  }

  #roll(event) {
    event.preventDefault();
    // In the notation, a # would start a comment.
    const label = event.target.elements.label.value.replaceAll("#", "nº ");
    this.#say(`roll ${event.submitter.value} ${label}`, () => event.target.reset());
  }

  #say(text, then = () => {}) {
    this.wire.order(text, () => {
      this.#show(null);
      then();
    });
  }
}
