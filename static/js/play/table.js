// The table's menu, and the clicks on the map that are not moves: pointing, marking hexes, filling in a correction.

import { confirmed } from "./controls.js";
import { hexAt, nameOf } from "../map/hexes.js";
import { OrderForm } from "./orderform.js";

export class Table {
  #root = document.getElementById("table");
  #talk = document.getElementById("talk");
  #correction = new OrderForm(document.getElementById("correction"), (text, then) => this.#say(text, then));
  #staging = new OrderForm(document.getElementById("staging"), (text, then) => this.wire.order(text, then));
  #forms = [this.#correction, this.#staging];
  #followed = [];

  constructor(wire, camera, chat) {
    Object.assign(this, { wire, camera, chat });
    document.getElementById("roll").addEventListener("submit", (event) => this.#roll(event));
  }

  /** Whether the click was the table's. */
  click(event) {
    const control = event.target.closest("[data-card], [data-pick], [data-say], [data-post], [data-skip]");
    if (!control) return this.camera.map.contains(event.target) && this.#onTheMap(event);
    const { card, pick, say, post, skip } = control.dataset;
    if (card) this.#show(control.ariaExpanded === "true" ? null : card);
    else if (pick) this.#pick(document.body.dataset.picks === pick ? null : pick);
    else if (post) this.wire.tell("post", JSON.parse(post));
    else if (!confirmed(control)) return true;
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
    this.#follow();
    for (const form of this.#forms) form.refresh();
    if (document.body.dataset.picks && !this.#picker) this.#pick(null);
  }

  /** The console's unit is the selected one. While it is open, only a click changes it, or each change made would. */
  #follow() {
    const counter = document.querySelector(".counter.selected")?.dataset;
    const members = [...document.querySelectorAll(".members [aria-pressed='true']")].map(({ dataset }) => dataset.value);
    const ids = members.length ? members : (counter?.units.split(",") ?? []);
    const [followed, seq] = this.#followed;
    this.#followed = [String(ids), this.wire.seq];
    if (ids.length && String(ids) !== followed && (seq === this.wire.seq || !this.#staging.shown)) this.#staging.takeUnit(ids, counter?.hex);
  }

  get #picker() {
    return document.querySelector(`[data-pick="${document.body.dataset.picks}"]`);
  }

  #onTheMap(event) {
    if (event.target.closest("button, #jump")) return false;
    const hex = nameOf(hexAt(this.camera.pointOf(event)));
    const { picks } = document.body.dataset;
    const units = event.target.closest("[data-units]")?.dataset.units;
    const form = this.#forms.find((one) => one.shown && (one.needs("hex") || one.needs("unit")));
    if (!hex) return false;
    if (event.altKey || picks === "ping") {
      this.#ping(hex);
      this.#pick(null);
    } else if (picks) this.wire.tell("post", { units: JSON.parse(this.#picker.dataset.for), toggle: hex });
    else if (!form) return false;
    else if (!units || !form.needs("unit")) form.takeHex(hex);
    else this.wire.tell("click", { what: "select", value: units }, () => form === this.#staging && form.takeUnit(units.split(","), hex));
    return true;
  }

  #ping(hex) {
    if (hex && this.#root.hasAttribute("data-seated")) this.wire.tell("ping", { hex });
  }

  #pick(what) {
    if (what) document.body.dataset.picks = what;
    else delete document.body.dataset.picks;
  }

  #show(name) {
    for (const button of this.#root.querySelectorAll("[data-card]")) {
      // The keyboard goes back to the button of a sheet that closes under it.
      const sheet = document.getElementById(button.dataset.card);
      if (sheet.id !== name && sheet.querySelector(":focus-visible")) button.focus();
      button.ariaExpanded = button.dataset.card === name;
      sheet.hidden = sheet.id !== name;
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
