// The tool in hand, used from the keyboard: Enter at one end of a straight stroke, and Enter at the other.

import { Cursor, isFree } from "../play/cursor.js";
import { centreOf, nameOf } from "../map/hexes.js";
import { say } from "../play/speech.js";
import { Stroke } from "./strokes.js";

export function offerPen(camera, tools) {
  const tip = document.getElementById("tip");
  let from = null;
  const cursor = new Cursor(camera, {
    moved(hex) {
      tip.textContent = nameOf(hex);
      if (tools.drawing) tools.draw(strokeTo(hex));
    },
    left() {},
  });

  /** A hexside is the one between two hexes. */
  function strokeTo(hex) {
    const [start, end] = [from ?? hex, hex].map(centreOf);
    if (tools.kind === "sides") return new Stroke("sides", start.map((at, axis) => (at + end[axis]) / 2));
    const stroke = new Stroke(tools.kind, start);
    stroke.to(end);
    return stroke;
  }

  function press() {
    const begins = !tools.drawing;
    if (begins) from = cursor.hex;
    tools.draw(strokeTo(cursor.hex));
    if (begins && tools.kind !== "hex") say(camera.map.dataset.begun);
    else tools.finish();
  }

  addEventListener("keydown", (event) => {
    if (!isFree(event)) return;
    if (event.key === "Enter" && cursor.shown && tools.kind) event.repeat || press();
    else if (!cursor.key(event)) return;
    event.preventDefault();
  });
}
