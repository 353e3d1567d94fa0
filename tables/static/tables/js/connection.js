/** A websocket that notices silence, and reconnects by itself. */

const SILENCE_MS = 25_000;
const FIRST_PAUSE_MS = 200;
const NEW_LOGIN_MS = 1500;
const LONGEST_PAUSE_MS = 3000;
const LOGIN_ENDED = 4401;
const LOGGED_OUT = "You are logged out. Reload the page to log in again.";
const OFFLINE = "Offline. Reconnecting …";

export class Connection {
  #socket = null;
  #timer = 0;
  #pause = FIRST_PAUSE_MS;
  #hasOpened = false;
  #trouble = OFFLINE;

  /** `onTrouble` gets a sentence whenever the connection is down. */
  constructor(path, { onMessage, onTrouble = () => {} }) {
    this.url = new URL(path, location.href.replace(/^http/, "ws"));
    this.onMessage = onMessage;
    this.onTrouble = onTrouble;
    addEventListener("offline", () => this.#lost());
    addEventListener("online", () => {
      this.onTrouble(OFFLINE);
      this.#open();
    });
    this.#open();
  }

  /** Send now or not at all: a command kept for later could land in another round. */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #open() {
    this.#drop();
    this.#socket = new WebSocket(this.url);
    this.#socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type !== "refusal") this.#pause = FIRST_PAUSE_MS;
      this.#expectNews();
      this.onMessage(message);
    };
    this.#hasOpened = false;
    this.#socket.onopen = () => {
      this.#hasOpened = true;
      this.#trouble = OFFLINE;
    };
    this.#socket.onclose = ({ code }) => this.#lost(code);
    this.#expectNews();
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost(code) {
    const wasRefused = !this.#hasOpened;
    this.#drop();
    this.onTrouble(this.#trouble);
    // A new password ends this login, but the same browser is about to get another.
    if (code === LOGIN_ENDED) this.#pause = NEW_LOGIN_MS;
    this.#timer = setTimeout(() => this.#open(), this.#pause * (1 + Math.random() / 2));
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE_MS);
    if (wasRefused) this.#findCause();
  }

  /** A refused handshake gives no reason, but the page redirects when the login has ended. */
  async #findCause() {
    const probe = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
    this.#trouble = probe?.type === "opaqueredirect" ? LOGGED_OUT : OFFLINE;
    if (!this.#hasOpened) this.onTrouble(this.#trouble);
  }
}
