/** A websocket that notices silence, and reconnects by itself for as long as that can help. */

import { givingUpAfter } from "./page.js";

const PING_AFTER_MS = 1200;
const PONG_WITHIN_MS = 1200;
const GIVE_UP_MS = 8000;
const HEARTBEATS_MS = 25_000;
const FIRST_PAUSE_MS = 200;
const NEW_LOGIN_MS = 1500;
const LONGEST_PAUSE_MS = 2000;
const PROBE_MS = 3000;
const LOGIN_ENDED = 4401;
const NOT_FOUND = 4404;
const LOGGED_OUT = "You are logged out. Reload the page to log in again.";
const OFFLINE = "Offline. Reconnecting …";
const DELAYED = "No answer from the site. Still trying …";
const GONE = "This game no longer exists.";

/** A page that names its release reloads once the site has been upgraded. The game resumes where it was. */
function reloadIfUpgraded(release) {
  const own = document.querySelector("[data-release]")?.dataset.release;
  if (own && own !== release) location.reload();
}

export class Connection {
  #socket = null;
  #timer = 0;
  #pause = FIRST_PAUSE_MS;
  #attempt = 0;
  #isClockRunning = false;
  #wasCutOff = false;
  #isWaiting = false;
  #isDelayed = false;
  #isLoggedOut = false;
  #whyLoggedOut = LOGGED_OUT;

  /**
   * `onTrouble` gets a sentence whenever the connection is down. `onDelay` gets one while an answer is
   * overdue on a socket that may yet recover, and "" if it does. A page with `onDelay` also has the line
   * checked after every short silence while a frame's clock runs, so that nobody waits on a dead one.
   * A socket that `isPublic` reconnects with no login. `whenGone` is the sentence for one that is closed for good.
   */
  constructor(path, { onMessage, onTrouble, onDelay, isPublic = false, whenGone = GONE }) {
    this.url = new URL(path, location.href.replace(/^http/, "ws"));
    Object.assign(this, { onMessage, onTrouble, onDelay, isPublic, whenGone });
    addEventListener("offline", () => this.#isLoggedOut || this.#lost());
    addEventListener("online", () => this.#isLoggedOut || this.#lost());
    // A login may have been made in another tab.
    addEventListener("focus", () => this.#isLoggedOut && this.#probe());
    this.#open();
  }

  /** Send now or not at all: a command kept for later could land in another round. */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    if (isOpen && !this.#isWaiting) this.#expectAnswer();
    return isOpen;
  }

  /** Leave this socket for another, with no word of trouble. */
  moveTo(path) {
    this.#drop();
    this.url = new URL(path, this.url);
    this.#open();
  }

  #open() {
    this.#socket = new WebSocket(this.url);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = ({ code }) => this.#lost(code);
    this.#after(GIVE_UP_MS, () => this.#lost());
  }

  #receive(message) {
    if (message.type !== "refusal") this.#pause = FIRST_PAUSE_MS;
    if (message.type === "logged_out") this.#whyLoggedOut = message.text;
    if (message.type === "welcome" && this.#wasCutOff) reloadIfUpgraded(message.release);
    if ("clock" in message) this.#isClockRunning = Boolean(message.clock);
    if (this.#isDelayed) this.onDelay?.("");
    this.#isWaiting = this.#isDelayed = false;
    this.#after(HEARTBEATS_MS, () => this.#lost());
    if (message.command !== "ping") this.onMessage(message);
    if (this.onDelay && this.#isClockRunning && !document.hidden && !this.#isWaiting) this.#expectAnswer();
  }

  #expectAnswer() {
    this.#isWaiting = true;
    this.#after(PING_AFTER_MS, () => {
      this.send({ type: "ping" });
      this.#after(PONG_WITHIN_MS, () => {
        this.#isDelayed = true;
        this.onDelay?.(DELAYED);
        this.#after(GIVE_UP_MS, () => this.#lost());
      });
    });
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#attempt += 1;
    this.#isWaiting = this.#isDelayed = false;
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  #lost(code) {
    this.#drop();
    this.#wasCutOff = true;
    if (code === NOT_FOUND) return this.onTrouble?.(this.whenGone);
    this.onTrouble?.(OFFLINE);
    // A new password ends this login, but the same browser is about to get another.
    if (code === LOGIN_ENDED) this.#pause = NEW_LOGIN_MS;
    this.#after(this.#pause * (1 + Math.random() / 4), () => this.#probe());
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE_MS);
  }

  /** Ask over HTTP first: Firefox delays each handshake after a failed one, and a refused one gives no reason. */
  async #probe() {
    const attempt = ++this.#attempt;
    const asking = fetch("/connection/", { cache: "no-store", signal: givingUpAfter(PROBE_MS) });
    const answer = await asking.then((response) => (response.ok ? response.json() : null)).catch(() => null);
    if (attempt !== this.#attempt) return;
    if (this.#isLoggedOut) {
      // The new login may be someone else's, so the whole page is out of date.
      if (answer?.logged_in) location.reload();
    } else if (!answer) {
      this.#lost();
    } else if (!answer.logged_in && !this.isPublic) {
      this.#isLoggedOut = true;
      this.onTrouble?.(this.#whyLoggedOut);
    } else {
      this.#open();
    }
  }
}
