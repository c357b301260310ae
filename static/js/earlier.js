// The shelf's copies of removed and replaced files.

import { notify } from "./opening.js";
import { call, clearTrouble, language, showTrouble } from "./page.js";

const shelf = document.getElementById("shelf");

// The list is fetched, since it may need the passphrase. A toggle does not bubble.
shelf.addEventListener("toggle", ({ target }) => target.id === "earlier" && target.open && list(target).catch(showTrouble), true);
shelf.addEventListener("click", ({ target }) => target.dataset.restore && restore(target).catch(showTrouble));

async function list(earlier) {
  earlier.querySelector("ul").innerHTML = (await call("/api/earlier")).copies;
  for (const time of earlier.querySelectorAll("time")) {
    time.textContent = new Date(Number(time.dataset.at)).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });
  }
}

async function restore(button) {
  button.disabled = true;
  const restored = await call(`/api/earlier/${button.dataset.restore}`, { method: "POST" }).finally(() => (button.disabled = false));
  shelf.innerHTML = restored.shelf;
  clearTrouble();
  notify(restored.message);
}
