// The list of the other unsaved drafts.

import { language } from "../page.js";
import { drafts, read, titleOf } from "./drafts.js";
import { History } from "./history.js";

const [dialog, opener] = ["drafts", "other-drafts"].map((id) => document.getElementById(id));
const label = opener.textContent;

const others = (bench) => drafts().filter(({ key }) => key !== bench.history?.key);

export function countDrafts(bench) {
  const { length } = others(bench);
  opener.hidden = !length;
  opener.textContent = `${label} (${length})`;
}

export function offerDrafts(bench, forms) {
  opener.addEventListener("click", () => {
    forms.finish();
    dialog.querySelector("ul").replaceChildren(...others(bench).map((draft) => row(bench, draft)));
    dialog.showModal();
  });
  dialog.addEventListener("close", () => countDrafts(bench));
  addEventListener("storage", ({ key }) => {
    if (key === bench.history?.key) bench.store(); // another tab has gone on from this one's draft
    countDrafts(bench);
  });
}

/** A removed draft stays in the list, struck out, until that is closed. */
function row(bench, draft) {
  const item = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
  const [resume, remove] = item.querySelectorAll("button");
  item.querySelector("b").textContent = titleOf(draft);
  item.querySelector("time").textContent = new Date(draft.at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  resume.addEventListener("click", () => {
    dialog.close();
    document.getElementById("notice").hidden = true;
    bench.look(() => bench.turnTo(new History(read(localStorage, draft.key) ?? draft)));
  });
  remove.addEventListener("click", () => {
    const gone = item.classList.toggle("gone");
    if (gone) localStorage.removeItem(draft.key);
    else localStorage.setItem(draft.key, JSON.stringify(draft));
    remove.textContent = gone ? remove.dataset.restore : remove.dataset.drop;
  });
  return item;
}
