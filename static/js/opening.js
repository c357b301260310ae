// Files that are dropped on a page or chosen in it, and where each kind goes.

import { call, showTrouble, startGame } from "./page.js";

const veil = document.getElementById("dropping");

/** `board` is told of a board that has gone on the shelf; `text` of any other TOML, or of a board with faults. */
export function takeFiles(handlers) {
  const take = async (files) => {
    document.getElementById("trouble").hidden = document.getElementById("notice").hidden = true;
    show(veil.dataset.reading);
    for (const file of files) await open(file, handlers).catch(showTrouble);
    veil.hidden = true;
  };
  document.getElementById("file").addEventListener("change", async ({ target }) => {
    await take([...target.files]);
    target.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    show(veil.dataset.drop);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || (veil.hidden = true));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

export function send(path, file) {
  return call(named(path, file), { file });
}

function named(path, file) {
  return `${path}?name=${encodeURIComponent(file.name)}`;
}

/** With lines of detail, such as a board's stand-ins. */
export function notify(message, heading = "", lines = []) {
  const notice = document.getElementById("notice");
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  notice.replaceChildren(element("b", message));
  if (lines.length) notice.append(element("p", heading), ...lines.map((line) => element("p", line)));
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
}

function show(words) {
  veil.textContent = words;
  veil.hidden = false;
}

async function open(file, { board, text }) {
  const magic = String.fromCharCode(...new Uint8Array(await file.slice(0, 2).arrayBuffer()));
  if (magic === "\x1f\x8b") return startGame(undefined, { path: named("/api/import", file), file });
  const opened = magic === "PK" ? null : await send("/api/editor/open", file);
  if (opened && opened.kind !== "board") return text(opened, file);
  let imported;
  try {
    imported = await send("/api/boards", file);
  } catch (error) {
    if (!opened) throw error;
    showTrouble(error);
    return text(opened, file);
  }
  await board(imported);
  const notice = document.getElementById("notice");
  const earlier = notice.hidden ? [] : [...notice.children]; // of boards dropped with this one
  notify(imported.message, veil.dataset.standIns, imported.stand_ins);
  notice.prepend(...earlier);
}
