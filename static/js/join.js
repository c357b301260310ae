// Opening an invite claims nothing, since chat programs open links. Only the button does.

import { call, showTrouble } from "./page.js";

const invite = location.hash.slice(1);
const seatKey = `seat:${invite}`;

async function show() {
  // An invite works once, so the browser that used it is led back to its seat.
  const taken = localStorage.getItem(seatKey);
  if (taken) return location.replace(`/play#${taken}`);
  const invitation = await call("/api/invitation", { body: { invite } });
  for (const name of ["title", "side", "briefing"]) document.getElementById(name).textContent = invitation[name];
  document.getElementById("invitation").hidden = false;
}

async function takeSeat() {
  const { token } = await call("/api/join", { body: { invite } });
  localStorage.setItem(seatKey, token);
  location.replace(`/play#${token}`);
}

document.getElementById("join").addEventListener("click", () => takeSeat().catch(showTrouble), { once: true });
addEventListener("hashchange", () => location.reload());
show().catch(showTrouble);
