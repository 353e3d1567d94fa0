/** Play over a websocket that speaks the table's protocol. */

import { Connection } from "./connection.js";
import { byId, showText } from "./page.js";
import { Gameplay } from "./play.js";

/** A `Gameplay` fed by the socket at `path`. `handlers` take the page's own messages, by their type. */
export function livePlay(path, handlers = {}) {
  const play = new Gameplay({ send: (command) => connection.send(command), isOnline: false });
  let wasCutOff = false;
  const standard = {
    table(frame) {
      // While a clock runs, a player must learn of a dead line without pressing anything.
      connection.keepWatch(Boolean(frame.clock));
      play.show(frame);
    },
    refusal: ({ command, text }) => play.refuse(text, command),
    stale: ({ command }) => play.refuse("", command),
    welcome({ release }) {
      // The site was upgraded while this page was open, and the round resumes after a reload.
      const own = byId("play").dataset.release;
      if (wasCutOff && own && own !== release) location.reload();
    },
  };
  const connection = new Connection(path, {
    onMessage(message) {
      standard[message.type]?.(message);
      handlers[message.type]?.(message);
    },
    onTrouble(text) {
      wasCutOff = true;
      play.goOffline(text);
    },
    onDelay: (text) => showText(byId("offline"), text),
  });
  // Play at another table may have changed the balance meanwhile.
  const sync = () => document.hidden || connection.send({ type: "sync" });
  document.addEventListener("visibilitychange", sync);
  addEventListener("focus", sync);
  return play;
}
