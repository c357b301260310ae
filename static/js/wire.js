// The connection to the game. An order that is not acknowledged is sent again, under the same id, once it is back.

import { clearTrouble, language, showTrouble } from "./page.js";

const RETRY_AFTER = 5000; // ms, when the server is full or its store is in trouble

export class Wire {
  #seq = null;
  #draft = null;
  #pending = null;
  #hadWebsocket = false;

  /** `on` has handlers for update, screen, chat, ping, connected, disconnected and refused. */
  constructor(token, on) {
    const kept = () => (this.#draft ? [this.#seq, this.#draft] : null);
    this.socket = io({
      auth: (send) => send({ token, lang: language, kept: kept() }),
      transports: ["websocket", "polling"],
      tryAllTransports: true,
      reconnectionDelay: 400,
      reconnectionDelayMax: 2000,
    });
    for (const event of ["update", "screen"]) {
      this.socket.on(event, (message) => {
        this.#seq = message.seq ?? this.#seq;
        this.#draft = message.draft ?? this.#draft;
        if (event === "update") clearTrouble();
        on[event](message);
      });
    }
    for (const event of ["chat", "ping"]) this.socket.on(event, on[event]);
    this.socket.on("trouble", showTrouble);
    this.socket.on("moved", () => location.reload()); // the link leads to another game now
    this.socket.on("connect", () => {
      if (this.#fellBack()) return this.socket.disconnect().connect();
      on.connected();
      if (this.#pending) this.#send();
    });
    this.socket.on("disconnect", on.disconnected);
    this.socket.on("connect_error", (error) => {
      if (this.socket.active) return on.disconnected();
      on.refused(error);
      if (error.data?.retry) setTimeout(() => this.socket.connect(), RETRY_AFTER);
    });
  }

  get seq() {
    return this.#seq;
  }

  /** While one is unanswered, the next must differ and follow an update, so that a double click gives one order. */
  order(text, accepted = () => {}) {
    const waiting = this.#pending?.order;
    if (waiting?.seq === this.#seq || waiting?.text === text) return;
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#pending = { order: { id, seq: this.#seq, text }, accepted };
    if (this.socket.connected) this.#send();
  }

  /** Anything but an order is dropped while the connection is down. */
  tell(event, message, answered = () => {}) {
    if (this.socket.connected) this.#emit(event, message, answered);
  }

  /** A line that comes back between the two tries leaves the page polling for good, so the websocket gets one more. */
  #fellBack() {
    const had = this.#hadWebsocket;
    this.#hadWebsocket = this.socket.io.engine.transport.name === "websocket";
    return had && !this.#hadWebsocket;
  }

  #send() {
    const sent = this.#pending;
    this.#emit("order", sent.order, ({ ok }) => {
      if (this.#pending === sent) this.#pending = null;
      if (ok) sent.accepted();
    });
  }

  #emit(event, message, answered) {
    this.socket.emit(event, message, (answer) => {
      if (answer.unshown) showTrouble(answer);
      answered(answer);
    });
  }
}
