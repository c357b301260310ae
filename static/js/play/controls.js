// Controls that only send a socket event: `data-send` names it, `data-with` has its fields, and inputs add their own.

import { keyOf } from "../guard.js";

export function listenToControls(wire) {
  const send = (control, more = {}) => wire.tell(control.dataset.send, { ...JSON.parse(control.dataset.with), ...more });
  const sendForm = (form) => send(form, Object.fromEntries(new FormData(form)));
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-send]");
    if (button && confirmed(button)) send(button);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("input[data-send]")) send(target, { [target.name]: target.checked });
  });
  // Text is kept as soon as its writer leaves it, since the next click may be the next step. Being redrawn is not leaving.
  document.addEventListener("focusout", ({ target }) => {
    if (!target.matches("[data-send] textarea") || target.value === target.defaultValue) return;
    queueMicrotask(() => target.isConnected && sendForm(target.form));
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.send) return;
    event.preventDefault();
    sendForm(event.target);
  });
}

/** The control that this key presses, if any. */
export function controlFor(event) {
  const key = keyOf(event);
  return [key, document.querySelector(`[data-key~="${CSS.escape(key)}"]`)];
}

/** A button with `data-sure` asks first, until the focus leaves it. */
export function confirmed(button) {
  if (!button.dataset.sure) return true;
  if (button.hasAttribute("data-asking")) return true;
  const label = button.textContent;
  button.textContent = button.dataset.sure;
  button.toggleAttribute("data-asking", true);
  button.focus();
  const giveUp = () => {
    button.textContent = label;
    button.removeAttribute("data-asking");
  };
  button.addEventListener("blur", giveUp, { once: true });
  return false;
}
