/** The coach at the table: its line after a round, hints, and warnings before a mistake. */

import { announce, holdPanel } from "../dock.js";
import { all, byId } from "../page.js";

const MOVES = ["hit", "stand", "double", "split", "surrender", "insure", "decline", "play_on"];
const labelOf = (move) => byId("controls").querySelector(`[data-command="${move}"]`).textContent;

export function wireCoach(play) {
  let told = null; // the latest line, and the round that was on the felt when it came
  let awaited = null; // a round whose end this page has shown, until its line comes
  let turn = null;
  let heard = null; // the round of the latest line
  let last = null; // the last move sent, which a warning may have stopped
  let warned = null;

  function clear() {
    byId("hint").hidden = true;
    byId("why-button").open = false;
    if (warned) holdPanel(null);
    warned = null;
  }

  function sayLine() {
    const { round, you } = play.frame;
    if (told?.during !== round || you.coaching === "off" || you.seat === null) return play.coach("");
    // A line that comes after the next deal is still said, until more cards land.
    play.coach(told.round === round ? told.text : `Last round: ${told.text}`, told.tone, told.url);
  }

  function advise(move, text, html) {
    byId("hint-move").className = `move move-${move}`;
    byId("hint-move").textContent = labelOf(move);
    byId("hint-move").hidden = !html;
    byId("hint-text").textContent = text;
    byId("why-button").hidden = !html;
    if (!html) byId("why-button").open = false;
    byId("why-figures").innerHTML = html;
    byId("hint").hidden = false;
    announce(byId("hint-move").hidden ? text : `Hint: ${labelOf(move)}. ${text}`);
  }

  /** Dress one of the warning's two buttons as the button of a move. */
  function offer(button, move, label) {
    const own = byId("controls").querySelector(`[data-command="${move}"]`);
    Object.assign(button.dataset, { needs: move, key: own.dataset.key });
    button.className = `move move-${move} offered`;
    button.textContent = label;
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-keyshortcuts", own.dataset.key);
  }

  for (const button of all("#heed, #insist")) {
    button.addEventListener("click", ({ detail }) => {
      if (!play.isReady || !warned || detail > 1) return;
      const { type, turn: _, check: __, ...fields } = warned.sent;
      if (button.id === "insist") play.act(type, fields, { byTap: detail > 0 });
      else play.act(warned.best, {}, { byTap: detail > 0 });
    });
  }
  byId("rethink").addEventListener("click", () => play.isReady && clear());

  play.on("sending", (command) => {
    if (!MOVES.includes(command.type) && command.type !== "typed") return;
    if (play.frame.you.coaching === "warn" && !warned) command.check = true;
    last = command;
  });
  play.on("dealing", () => {
    told = null;
    clear();
  });
  play.on("shown", (frame) => {
    if (frame.you.turn !== turn || !frame.hints) clear();
    turn = frame.you.turn;
    if (frame.you.result && frame.round !== heard) awaited = frame.round;
    sayLine();
  });

  return {
    showLine(line) {
      // A reload, a reconnection or a new choice of coach brings an old line again.
      const isDue = line && [play.frame.round, awaited].includes(line.round);
      if (isDue) [heard, awaited] = [line.round, null];
      told = isDue ? { ...line, during: play.frame.round } : null;
      sayLine();
    },
    showHint(message) {
      if (last?.type === "typed") play.release();
      if (message.turn !== turn) return;
      advise(message.move, message.text, message.html);
      play.light(message.move);
    },
    showWarning(message) {
      if (message.turn === turn) {
        warned = { ...message, sent: last };
        advise(message.best, message.text, "");
        offer(byId("heed"), message.best, `${labelOf(message.best)} instead`);
        offer(byId("insist"), message.move, `${labelOf(message.move)} anyway`);
        holdPanel("warning");
      }
      play.release();
    },
  };
}
