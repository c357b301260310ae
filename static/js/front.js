import { remembered } from "./games.js";
import { language, showTrouble, startGame } from "./page.js";

for (const { token, label, at } of remembered()) {
  const link = Object.assign(document.createElement("a"), { href: `/play#${token}`, className: "button small" });
  link.textContent = `${label} · ${new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })}`;
  document.querySelector("#mine .buttons").append(link);
  document.getElementById("mine").hidden = false;
}

for (const button of document.querySelectorAll("[data-side]")) {
  button.addEventListener("click", () => {
    const dice = button.dataset.dice ?? (document.getElementById("scripted").checked ? "scripted" : "free");
    startGame(button.closest("[data-scenario]").dataset.scenario, button.dataset.side, dice).catch(showTrouble);
  });
}
