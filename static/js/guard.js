// A press does what was meant. A double click, tap or key counts once, and a control that has just taken another's
// place, key or focus ignores the press that was aimed at the other. Every page has this, through page.js.
// Controls within `data-repeats`, such as the zoom's, count every press.

const REACTION = 400; // ms; nobody sees a change and answers it sooner
const LONGEST_PRESS = 5000; // ms
const SLOP = { mouse: 8, pen: 16, touch: 32 }; // px between the halves of a double click
const CONTROLS = "button, a[href], summary, label:has([type='checkbox'], [type='file'])";
const STEPPING_KEYS = /^(Arrow|Page|Backspace|Escape)/;

let shown = []; // the controls, as they were last drawn
let gone = []; // those that have lately left their place, or changed their meaning
let changed = false;
let last = { at: -Infinity }; // the latest press that counted
let pointer = null; // the latest press of a pointer
let key = null; // the key that is down

/** As `data-key` names it. */
export function keyOf(event) {
  return event.key === " " ? "Space" : event.key?.length === 1 ? event.key.toUpperCase() : event.key;
}

const labelOf = (control) => control?.getAttribute("aria-label") ?? control?.firstChild?.textContent;

/** Accept means something else under another question. A hold means the same under any, and cannot wait. */
function meaningOf(control) {
  const question = control?.dataset.standing !== "call-hold" && control?.closest("section")?.querySelector("h1")?.textContent;
  return JSON.stringify([labelOf(control), control?.dataset, control?.href, question]);
}

function describe(control) {
  const box = control.getBoundingClientRect();
  const inSight = box.width && control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  const keys = [...(control.dataset.key?.split(" ") ?? []), ...(control === document.activeElement ? ["Enter", "Space"] : [])];
  const meaning = meaningOf(control);
  return { label: labelOf(control), meaning, keys, box: inSight && box, sign: JSON.stringify([meaning, inSight && box]) };
}

/** What has moved only by scrolling has not gone. */
function survey() {
  const [before, at] = [shown, performance.now()];
  shown = [...document.querySelectorAll(CONTROLS)].map(describe);
  if (!changed) return;
  changed = false;
  const staying = new Set(shown.map(({ sign }) => sign));
  const left = before.filter(({ sign }) => !staying.has(sign)).map((one) => ({ ...one, at, foreseen: at - last.at < REACTION }));
  gone = [...gone.filter((one) => at - one.at < LONGEST_PRESS), ...left];
}

let frame = 0;
function surveySoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(survey);
}

/** One who has just lengthened his path foresees that Move will mean the longer one, and need not wait to see it. */
function isForAnother(press, control) {
  if (changed) survey();
  const inside = ({ left, right, top, bottom }) => left <= press.x && press.x <= right && top <= press.y && press.y <= bottom;
  const aimedAt = (one) => press.at - one.at < REACTION && (press.key ? one.keys.includes(press.key) : one.box && inside(one.box));
  const differs = (one) => (one.foreseen ? one.label !== labelOf(control) : one.meaning !== meaningOf(control));
  return press.at < REACTION || gone.some((one) => aimedAt(one) && differs(one)); // the first was aimed at the page before
}

/** Whether it is the second half of a double press, or comes of a key that is held. The map sees to its own. */
function isAnEcho(press, control) {
  if (!control && last.label === undefined) return false;
  if (control?.closest("[data-repeats]") && labelOf(control) === last.label) return false;
  const soon = press.at - last.at < REACTION;
  if (press.key) return press.spent || (soon && press.key === last.key && !STEPPING_KEYS.test(press.key));
  return press.second || (soon && Math.hypot(press.x - last.x, press.y - last.y) <= press.slop);
}

const controlOf = ({ target }) => target.closest?.(CONTROLS);
const isStray = (press, control) => isAnEcho(press, control) || isForAnother(press, control);
const listen = (type, listener) => addEventListener(type, listener, true);

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The editor draws, and the focus moves, as the pointer goes down.
listen("pointerdown", (event) => {
  pointer = { at: event.timeStamp, x: event.clientX, y: event.clientY, slop: SLOP[event.pointerType] ?? SLOP.mouse };
  pointer.byMouse = event.pointerType === "mouse";
  pointer.stray = isStray(pointer, controlOf(event));
  if (pointer.stray) event.stopImmediatePropagation();
});
listen("mousedown", (event) => {
  if (!pointer) return;
  pointer.second = pointer.byMouse && event.detail === 2; // as slow as the system has been told to allow
  if (pointer.stray || isAnEcho(pointer, controlOf(event))) swallow(event);
});

listen("keydown", (event) => {
  if (!event.repeat || key?.key !== keyOf(event)) key = { key: keyOf(event), at: event.timeStamp, spent: event.repeat };
});
listen("keyup", (event) => {
  const released = key?.key === keyOf(event) && key;
  setTimeout(() => key === released && (key = null)); // Space clicks as it comes up
});

// It is judged again, since the control may have changed under the finger. A screen reader's click has no press.
listen("click", (event) => {
  const [press, control] = [event.detail ? pointer : key, controlOf(event)];
  if (!press) return;
  if (press.key && !control) last = { at: press.at }; // Enter has picked on the map, and the next is the prompt's
  else if (press.stray || isStray(press, control)) swallow(event);
  else last = { ...press, label: labelOf(control) };
  if (press.key) press.spent = true;
  else pointer = null; // a label passes its click on to its box
});

new MutationObserver(() => {
  changed = true;
  surveySoon();
}).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open"] });
for (const type of ["scroll", "resize", "focusin"]) listen(type, surveySoon);
surveySoon();
