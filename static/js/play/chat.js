// Chat and pings. What a player types is only ever put on the page as text.

const TOAST = 7000; // ms
const PING = 2200; // ms

export class Chat {
  #sheet = document.getElementById("chat");
  #list = document.getElementById("remarks");
  #toast = document.getElementById("toast");
  #unread = document.getElementById("unread");
  #form = document.getElementById("remark");
  #latest = 0;
  #timer = 0;

  /** `token` is the seat's, under which this browser notes how far it has read. */
  constructor(wire, camera, token) {
    this.camera = camera;
    this.key = `read:${token}`;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#form.elements.text.value.trim();
      if (text) wire.tell("chat", { text }, ({ ok }) => ok && this.#form.reset());
    });
  }

  open({ remarks, longest, placeholder }) {
    Object.assign(this.#form.elements.text, { maxLength: longest, placeholder });
    this.#list.replaceChildren(...remarks.map((remark) => worded(document.createElement("li"), remark)));
    this.#latest = remarks.at(-1)?.number ?? 0;
    this.catchUp();
  }

  hear(remark) {
    this.#list.append(worded(document.createElement("li"), remark));
    this.#latest = remark.number;
    worded(this.#toast, remark).hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#toast.hidden = true), TOAST);
    this.catchUp();
  }

  /** Whatever has been said counts as read while the chat is open. */
  catchUp() {
    if (!this.#sheet.hidden) {
      localStorage.setItem(this.key, this.#latest);
      this.#toast.hidden = true;
      this.#list.scrollTop = this.#list.scrollHeight;
    }
    const unread = this.#latest - Number(localStorage.getItem(this.key));
    Object.assign(this.#unread, { textContent: unread, hidden: unread <= 0 });
  }

  ping({ hex, at }) {
    const ring = Object.assign(document.createElement("div"), { className: "ping" });
    ring.dataset.hex = hex;
    ring.style.translate = `${at[0]}px ${at[1]}px`;
    this.camera.world.append(ring);
    this.camera.keepInView([at]);
    setTimeout(() => ring.remove(), PING);
  }
}

function worded(element, { who, own, text }) {
  element.className = own ? "remark own" : "remark";
  element.replaceChildren(Object.assign(document.createElement("b"), { textContent: who }), text);
  return element;
}
