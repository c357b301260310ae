// Whose each key is on the game page: the focused control's, the map's, or that of the button that names it.

import { controlFor } from "./controls.js";
import { isFree } from "./cursor.js";

const SCROLLING = "#log, #remarks, .briefing-note *";

export function listenToKeys({ wire, table, picker }) {
  // Enter and Space belong to a control reached by Tab. After a mouse click they are the prompt's.
  let byKeyboard = null;
  document.addEventListener("focusin", ({ target }) => (byKeyboard = target.matches(":focus-visible") ? target : null));

  /** Whether the page has acted on it. */
  function take(event) {
    const [key, button] = controlFor(event);
    const { target } = event;
    const arrow = key.startsWith("Arrow");
    const presses = (key === "Enter" || key === "Space") && target.matches("button, a, summary, input");
    if (target === byKeyboard && (presses || (arrow && target.matches(SCROLLING)))) return false;
    if (picker.cursor.shown && arrow) return picker.key(event);
    if (picker.cursor.shown && key === "Enter" && (picker.armed || !button)) event.repeat || picker.pick();
    else if (button) event.repeat || button.click();
    else if (key === "Escape") wire.clear();
    else if (key === "P") document.querySelector(".panel :is(.prompt, .rest) :is(button:enabled, a)")?.focus({ focusVisible: true });
    else return picker.key(event);
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const escape = event.key === "Escape" && !document.querySelector("dialog[open]");
    if (escape && table.dismiss()) return;
    if ((isFree(event) || (escape && event.target.type === "range")) && take(event)) event.preventDefault();
  });
}
