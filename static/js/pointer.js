// What the hex under the pointer is, and whether it is seen. The server says; one question is out at a time.

import { hexAt } from "./hexes.js";

export class Pointer {
  #hex = null;
  #asking = false;
  #stale = false;
  #tip = document.getElementById("tip");
  #thread = document.getElementById("thread");

  constructor(camera, wire) {
    this.wire = wire;
    for (const type of ["pointermove", "pointerdown"]) {
      camera.map.addEventListener(type, (event) => {
        const hex = hexAt(camera.pointOf(event));
        if (camera.dragging || String(hex) === String(this.#hex)) return;
        this.#hex = hex;
        this.#tip.classList.toggle("aside", event.clientX < 360 && event.clientY < 230);
        this.refresh();
      });
    }
    camera.map.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "touch") return;
      this.#hex = null;
      this.#show({});
    });
  }

  refresh(afresh = false) {
    if (afresh) this.#asking = false;
    this.#stale = this.#asking;
    if (!this.#hex || this.#asking) return;
    this.#asking = true;
    this.wire.tell("point", this.#hex, (answer) => {
      this.#asking = false;
      this.#show(this.#hex ? answer : {});
      if (this.#stale) this.refresh();
    });
  }

  #show({ tip = "", thread = "" }) {
    this.#tip.innerHTML = tip;
    this.#tip.hidden = !tip;
    this.#thread.innerHTML = thread;
  }
}
