/** A websocket that notices silence, and reconnects by itself. */

const SILENCE_MS = 25_000;
const LONGEST_PAUSE_MS = 4000;
const LOGGED_OUT = "You are logged out. Reload the page to log in again.";
const OFFLINE = "Offline. Reconnecting …";

export class Connection {
  #socket = null;
  #timer = 0;
  #pause = 250;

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
      if (message.type !== "refusal") this.#pause = 250;
      this.#expectNews();
      this.onMessage(message);
    };
    this.#socket.onclose = () => this.#lost();
    this.#expectNews();
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  async #lost() {
    this.#drop();
    this.onTrouble(OFFLINE);
    this.#timer = setTimeout(() => this.#open(), this.#pause * (0.5 + Math.random()));
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE_MS);
    // A refused handshake gives no reason, but the page redirects when the login has ended.
    const probe = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
    if (probe?.type === "opaqueredirect") {
      this.#drop();
      this.onTrouble(LOGGED_OUT);
    }
  }
}
