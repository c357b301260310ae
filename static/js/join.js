// Opening an invite claims nothing, since chat programs open links. Only the button does.

import { call, showTrouble } from "./page.js";

const invite = location.hash.slice(1);
const seatKey = `seat:${invite}`;

async function show() {
  // An invite works once, so the browser that used it is led back to its seat.
  const taken = localStorage.getItem(seatKey);
  if (taken) return location.replace(`/play#${taken}`);
  const invitation = await call("/api/invitation", { body: { invite } });
  for (const name of ["title", "side", "briefing", "warning"]) document.getElementById(name).textContent = invitation[name];
  for (const [heading, rules] of invitation.special) listSpecialRules(heading, rules);
  document.getElementById("invitation").hidden = false;
}

function listSpecialRules(heading, rules) {
  const saying = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const list = document.createElement("ul");
  list.append(...rules.map((rule) => saying("li", rule)));
  const section = document.getElementById("special");
  section.append(saying("h4", heading), list);
  section.hidden = false;
}

async function takeSeat() {
  const { token } = await call("/api/join", { body: { invite } });
  localStorage.setItem(seatKey, token);
  location.replace(`/play#${token}`);
}

document.getElementById("join").addEventListener("click", () => takeSeat().catch(showTrouble), { once: true });
addEventListener("hashchange", () => location.reload());
show().catch(showTrouble);
