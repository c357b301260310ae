// Brings markup up to date in place, so that focus, scrolling, unfolded parts and what is being typed all stay.

import { Idiomorph } from "../../vendor/idiomorph.esm.js";

export function morph(element, markup, typedIn = null) {
  let typing = false; // in the node at hand, which still stands for the same key
  const callbacks = {
    beforeNodeMorphed(old, fresh) {
      typing = old === typedIn && old.dataset.path === fresh.dataset.path;
    },
    beforeAttributeUpdated: (name, _, how) => (name === "open" ? how !== "remove" : !(typing && ["type", "value"].includes(name))),
  };
  Idiomorph.morph(element, markup, { morphStyle: "innerHTML", callbacks });
}
