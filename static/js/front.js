import { forget, remember, remembered } from "./games.js";
import { call, language, showTrouble, startGame } from "./page.js";

const MOST_ASKED = 12; // games whose state is fetched

const mine = document.getElementById("mine");
mine.querySelector("ul").append(...remembered().map(row));
mine.hidden = !mine.querySelector("li");

/** A dropped game stays on the page, struck out, since this list may hold the only copy of its link. */
function row({ token, label, at }, index) {
  const item = mine.querySelector("template").content.firstElementChild.cloneNode(true);
  const button = item.querySelector("button");
  item.querySelector("a").href = `/play#${token}`;
  item.querySelector("b").textContent = label;
  item.querySelector("time").textContent = new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  if (index < MOST_ASKED) showStatus(item.querySelector("em"), token);
  button.addEventListener("click", () => {
    const gone = item.classList.toggle("gone");
    if (gone) forget(token);
    else remember(token, label, at);
    button.textContent = gone ? button.dataset.restore : button.dataset.drop;
  });
  return item;
}

async function showStatus(status, token) {
  const view = await call("/api/view", { token }).catch(() => null);
  const kind = !view ? "lost" : view.over ? "over" : view.mine ? "mine" : "theirs";
  status.className = kind;
  status.textContent = status.dataset[kind].replace("#", view?.turn);
}

for (const button of document.querySelectorAll("[data-side]")) {
  button.addEventListener("click", () => {
    const dice = button.dataset.dice ?? (document.getElementById("scripted").checked ? "scripted" : "free");
    startGame(button.closest("[data-scenario]").dataset.scenario, button.dataset.side, dice).catch(showTrouble);
  });
}
