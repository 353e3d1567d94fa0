/**
 * Play on the felt of felt/page.html, over any transport: frames come in by `show`, and commands go out by `send`.
 *
 * Events, each with its argument: "arrived" (frame), "dealing" (frame) before its first card, "shown" (frame)
 * after its last, "sending" (command, which may be amended), "refused" (command), "idle", and "offline".
 */

import { Betting } from "./betting.js";
import { wireControls } from "./controls.js";
import { Dealing } from "./dealing.js";
import * as dock from "./dock.js";
import { byId, embedded, showText } from "./page.js";

// A second tap must never answer a new question, so the controls rest after a press, and for a
// moment after the question changes under a finger. A key is aimed by its letter, and needs less.
const TAP_REST_MS = 700;
const KEY_REST_MS = 250;
const NEW_QUESTION_REST_MS = 200;
const ONLY_ASK = ["hint", "report"];
const TAKE_NO_TURN = [...ONLY_ASK, "sit", "leave"];
// The page sends these by itself, so they don't show that the player has read a refusal.
const UNPROMPTED = ["me", "barred"];

export class Gameplay {
  /** The frame on show, which is the one that commands answer. */
  frame = null;
  #events = new EventTarget();
  #transport;
  #dealing;
  #isOnline;
  #asked = null;
  #undoers = new Map();
  #restsUntil = 0;
  #restTimer = 0;
  #wasTapped = false;

  /**
   * `send(command)` takes such as {type: "hit", turn: 3}, and returns false if it could not send it.
   * The `first` frame is by default the page's own. With `dealsFirst`, its cards are dealt too.
   */
  constructor({ send, isOnline = true, dealsFirst = false, first = embedded("first-frame") }) {
    this.#transport = send;
    this.#isOnline = isOnline;
    this.#dealing = new Dealing(byId("felt"), {
      dealsFirst,
      onStart: (frame, isUndealt) => this.#beginDealing(frame, isUndealt),
      onDealt: dock.showUnpaid,
      onCard: dock.showCardsLeft,
      onEnd: (frame, words) => this.#endDealing(frame, words),
    });
    this.frame = first;
    wireControls(this);
    new Betting(this);
    // The page subscribes to the events first.
    queueMicrotask(() => this.#receive(this.frame));
  }

  on(name, listener) {
    this.#events.addEventListener(name, ({ detail }) => listener(detail));
    return this;
  }

  /** Whether a command could be sent: the last one is answered, and its cards have landed. */
  get isIdle() {
    return this.#isOnline && !this.#asked && !this.#dealing.isBusy;
  }

  get isReady() {
    return this.isIdle && performance.now() >= this.#restsUntil;
  }

  get isDealing() {
    return this.#dealing.isBusy;
  }

  get isOnline() {
    return this.#isOnline;
  }

  /** Show a frame, after any that came before it. A new `you.turn` in it answers the last command. */
  show(frame) {
    if (!this.#isOnline) dock.showRefusal("");
    this.#isOnline = true;
    showText(byId("offline"), "");
    this.#receive(frame);
  }

  /** Answer the turn on show, if nothing is under way. `undo` is called if the command comes to nothing. */
  act(type, fields = {}, { undo, byTap = false } = {}) {
    if (this.#isOnline && !this.isIdle) return;
    const { turn, commands } = this.frame.you;
    const takesTurn = !TAKE_NO_TURN.includes(type);
    if (takesTurn) this.#asked = { type, turn, wasOffered: commands.includes(type) };
    if (!this.send(type, { ...fields, turn }, undo)) return;
    this.#wasTapped = byTap;
    if (!ONLY_ASK.includes(type)) this.#rest(byTap ? TAP_REST_MS : KEY_REST_MS);
    this.#refresh();
  }

  /** Send a command that answers no turn. A "sending" listener may stop it by setting `command.refusal`. */
  send(type, fields = {}, undo = () => {}) {
    const command = { type, ...fields };
    if (!UNPROMPTED.includes(type)) dock.showRefusal("");
    this.#emit("sending", command);
    this.#undoers.set(type, () => {
      undo();
      this.#emit("refused", command);
    });
    const isSent = !command.refusal && this.#transport(command) !== false;
    if (!isSent) this.refuse(command.refusal ?? "You are offline, so that was not sent.", type);
    return isSent;
  }

  /** The last command changed nothing, for this reason if one is given. */
  refuse(text = "", type = this.#asked?.type) {
    const undo = this.#undoers.get(type);
    this.#undoers.delete(type);
    undo?.();
    if (text) dock.showRefusal(text);
    if (!type || type === this.#asked?.type) this.release();
  }

  /** The last command is answered without a new turn, as a wrong move in a lesson is. */
  release() {
    this.#asked = null;
    this.#refresh();
  }

  /** The transport is down until the next frame. */
  goOffline(text) {
    this.#isOnline = false;
    showText(byId("offline"), text);
    this.#emit("offline");
    this.release();
  }

  /** Put a line in #coach until the next cards are dealt. `tone` is "good", "mistake" or "neutral". */
  coach(text, tone = "neutral", link = null) {
    dock.showCoach(text, tone, link);
  }

  /** Light a move's button until the turn changes. */
  light(move) {
    dock.light(move);
  }

  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #receive(frame) {
    frame.arrivedAt = performance.now();
    this.#emit("arrived", frame);
    const { turn, commands } = frame.you;
    const asked = this.#asked;
    if (asked && (turn !== asked.turn || (asked.wasOffered && !commands.includes(asked.type)))) this.#asked = null;
    this.#dealing.show(frame);
  }

  #beginDealing(frame, isUndealt) {
    dock.showDealing(frame, isUndealt);
    dock.enable([]);
    this.#emit("dealing", frame);
  }

  #endDealing(frame, words) {
    const isNewQuestion = frame.you.turn !== this.frame.you.turn;
    if (isNewQuestion && this.#wasTapped) this.#rest(NEW_QUESTION_REST_MS);
    this.frame = frame;
    dock.showFrame(frame, words);
    this.#emit("shown", frame);
    this.#refresh();
  }

  #rest(ms) {
    this.#restsUntil = Math.max(this.#restsUntil, performance.now() + ms);
  }

  #refresh() {
    const rest = this.#restsUntil - performance.now();
    clearTimeout(this.#restTimer);
    if (rest > 0) this.#restTimer = setTimeout(() => this.#refresh(), rest + 1);
    dock.enable(this.isIdle && rest <= 0 ? this.frame.you.commands : []);
    if (this.isIdle) this.#emit("idle");
  }
}
