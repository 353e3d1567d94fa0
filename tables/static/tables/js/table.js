/** The table page: commands go up the socket, and frames come down. */

import { showChat } from "./chat.js";
import { Connection } from "./connection.js";
import { wireControls } from "./controls.js";
import { enable, showDealing, showFrame, showHostTools, showRefusal } from "./dashboard.js";
import { Dealing } from "./dealing.js";
import { Witness } from "./memory.js";
import { byId, embedded, showText } from "./page.js";
import { chipSound } from "./sounds.js";

// A move that deals no card is answered faster than a finger lifts.
const SETTLE_MS = 250;
const OWN_SEED = /^[A-Za-z0-9_-]{0,48}$/;
const TAKE_NO_TURN = ["hint", "report", "sit", "leave"];

const { code, pace, demo, release } = byId("table").dataset;
const witness = demo === undefined ? new Witness(code) : null;
const undoers = new Map();
let frame = null; // the one on show, which is the one that commands answer
let isOnline = false;
let wasCutOff = false;
let asked = null; // the command that is on its way, and the turn that it named
let isSettling = false;
let typedAhead = null;

const isReady = () => isOnline && !asked && !isSettling && !dealing.isBusy;

function refresh() {
  enable(isReady() ? frame.you.commands : []);
  if (isReady() && typedAhead) {
    const { type, fields, undo } = typedAhead;
    typedAhead = null;
    act(type, fields, undo);
  }
}

/** Send a command that needs no turn. `undo` is called if it comes to nothing. */
function send(type, fields = {}, undo = () => {}) {
  showRefusal("");
  undoers.set(type, undo);
  const isSent = connection.send({ type, ...fields });
  if (!isSent) refused(type, "You are offline, so that was not sent.");
  return isSent;
}

/** Answer the turn on show. A line typed while cards are landing waits for them. */
function act(type, fields = {}, undo = null) {
  if (isOnline && !isReady()) {
    if (undo && typedAhead) undo();
    else if (undo) typedAhead = { type, fields, undo };
    return;
  }
  const mayBet = type === "bet" || (type === "typed" && frame.phase === "betting" && /^\s*(d|bet)/i.test(fields.text));
  const own = byId("seed")?.value.trim() ?? "";
  if (mayBet && !OWN_SEED.test(own)) {
    undo?.();
    return showRefusal("Your seed may have up to 48 of the letters A to Z, digits, _ and -.");
  }
  const seed = mayBet ? Witness.freshSeed(own) : undefined;
  if (mayBet) witness?.sent(seed);
  const takeBack = () => {
    if (mayBet) witness?.refused(seed);
    undo?.();
  };
  if (!send(type, { ...fields, turn: frame.you.turn, seed }, takeBack) || TAKE_NO_TURN.includes(type)) return;
  if (mayBet || ["double", "split", "insure"].includes(type)) chipSound();
  if (mayBet) byId("bet").dispatchEvent(new Event("dealt"));
  asked = { type, turn: frame.you.turn };
  isSettling = true;
  setTimeout(() => {
    isSettling = false;
    refresh();
  }, SETTLE_MS);
  refresh();
}

function refused(type, text) {
  undoers.get(type)?.();
  undoers.delete(type);
  if (text) showRefusal(text);
  if (!type || type === asked?.type) asked = null;
  refresh();
}

function handBack() {
  typedAhead.undo();
  typedAhead = null;
  showRefusal("The table moved on while you typed. Press Enter to send that now.");
}

function receiveFrame(next) {
  next.arrivedAt = performance.now();
  witness?.saw(next);
  if (asked && (next.you.turn !== asked.turn || !next.you.commands.includes("leave"))) asked = null;
  dealing.show(next);
}

function showAnswer({ html }) {
  byId("answer").innerHTML = html;
  byId("answer").scrollIntoView({ block: "nearest" });
  answered();
}

/** A typed line that only asked for something leaves the turn as it was. */
function answered() {
  if (asked?.type === "typed") asked = null;
  refresh();
}

const handlers = {
  table(message) {
    isOnline = true;
    showText(byId("offline"), "");
    receiveFrame(message);
  },
  welcome(server) {
    // The site was upgraded while this page was open, and the round resumes after a reload.
    if (wasCutOff && server.release !== release) location.reload();
  },
  refusal: ({ command, text }) => refused(command, text),
  stale: ({ command }) => refused(command, ""),
  hint({ turn, html }) {
    answered();
    if (turn !== frame.you.turn) return;
    byId("hint").innerHTML = html;
    byId("hint").scrollIntoView({ block: "nearest" });
  },
  chat({ html }) {
    showChat(html);
    showHostTools(frame);
  },
  report: showAnswer,
  help: showAnswer,
};

const dealing = new Dealing(byId("felt"), {
  pace: Number(pace),
  onStart(next) {
    showDealing(next);
    enable([]);
  },
  onEnd(next, words) {
    // Letters change their meaning when a round begins or ends: d is Deal, and then Double.
    const isSameStage = next.round === frame.round && (next.phase === "betting") === (frame.phase === "betting");
    if (typedAhead?.type === "typed" && !isSameStage) handBack();
    frame = next;
    showFrame(next, words);
    refresh();
  },
});

const connection = new Connection(`/ws/tables/${code}/`, {
  onMessage: (message) => handlers[message.type]?.(message),
  onTrouble(text) {
    isOnline = false;
    asked = null;
    wasCutOff = true;
    if (typedAhead) handBack();
    showText(byId("offline"), text);
    refresh();
  },
});

frame = embedded("first-frame");
receiveFrame(frame);
wireControls({ act, send, isDeciding: () => isReady() && Boolean(frame.you.hand) });
// Play at another table may have changed the balance meanwhile.
const sync = () => document.hidden || connection.send({ type: "sync" });
document.addEventListener("visibilitychange", sync);
addEventListener("focus", sync);
