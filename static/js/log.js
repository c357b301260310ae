// The log, and its latest rolls over the map while the panel has no room for it.

const NEWS = 5000; // ms
const MOST_NEWS = 3;
const ROOM_NEEDED = 110; // px

const log = document.getElementById("log");
const news = document.getElementById("news");
let timer = 0;

/** Newest first, each phase under its heading. The last `missed` entries came while the seat was away. */
export function addToLog({ whole, entries, missed = 0, away }) {
  if (whole) log.replaceChildren();
  const made = document.createElement("template");
  for (const [index, markup] of entries.entries()) {
    made.innerHTML = markup;
    const entry = made.content.firstElementChild;
    entry.classList.toggle("new", !whole);
    entry.classList.toggle("missed", index >= entries.length - missed);
    const heading = entry.matches(".phase") ? null : log.querySelector(".phase");
    if (heading) heading.after(entry);
    else log.prepend(entry);
  }
  if (missed) log.prepend(Object.assign(document.createElement("li"), { className: "divider missed", textContent: away }));
  if (!whole) showNews(entries);
  news.hidden = log.getBoundingClientRect().top + ROOM_NEEDED < innerHeight;
}

function showNews(entries) {
  const made = Object.assign(document.createElement("template"), { innerHTML: entries.join("") });
  const rolls = [...made.content.querySelectorAll(".rolled")].slice(0, MOST_NEWS);
  if (!rolls.length) return;
  news.replaceChildren(...rolls);
  clearTimeout(timer);
  timer = setTimeout(() => news.replaceChildren(), NEWS);
}
