/** The waiting page: shows the reader's position, and sends their form once they have a place. */

import { Connection } from "./connection.js";
import { byId } from "./page.js";

const ASK_AGAIN_MS = 30_000;
const say = (text) => {
  byId("position").textContent = text;
};

new Connection("/ws/waiting/", {
  onMessage({ type, position, text }) {
    if (type === "waiting") say(`You are number ${position} in line.`);
    if (type === "admitted") {
      say("There is room. Taking your seat …");
      byId("take-seat").click();
    }
    if (type === "refusal") {
      say(text);
      setTimeout(() => location.reload(), ASK_AGAIN_MS * (1 + Math.random()));
    }
  },
  onTrouble: say,
});
