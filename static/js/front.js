import { showTrouble, startGame } from "./page.js";

for (const button of document.querySelectorAll("[data-side]")) {
  button.addEventListener("click", () => {
    const dice = button.dataset.dice ?? (document.getElementById("scripted").checked ? "scripted" : "free");
    startGame(button.closest("[data-scenario]").dataset.scenario, button.dataset.side, dice).catch(showTrouble);
  });
}
