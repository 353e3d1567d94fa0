/** Play over a websocket that speaks the table's protocol. */

import { Connection } from "./connection.js";
import { byId, showText } from "./page.js";
import { Gameplay } from "./play.js";

/** A `Gameplay` fed by the socket at `path`. `handlers` take the page's own messages, by their type. */
export function livePlay(path, handlers = {}) {
  const play = new Gameplay({ send: (command) => connection.send(command), isOnline: false });
  const standard = {
    table: (frame) => play.show(frame),
    refusal: ({ command, text }) => play.refuse(text, command),
    stale: ({ command }) => play.refuse("", command),
  };
  const connection = new Connection(path, {
    onMessage(message) {
      standard[message.type]?.(message);
      handlers[message.type]?.(message);
    },
    onTrouble: (text) => play.goOffline(text),
    onDelay: (text) => showText(byId("offline"), text),
  });
  // Play at another table may have changed the balance meanwhile.
  const sync = () => document.hidden || connection.send({ type: "sync" });
  document.addEventListener("visibilitychange", sync);
  addEventListener("focus", sync);
  return play;
}
