/** Takes a player's open page to the tournament that Play again has opened. */

import { byId } from "../page.js";

// A whole room asks at once, so its requests are spread out.
const SPREAD_MS_A_PLAYER = 10;
let isGoing = false;

/** A page in a pocket waits until it is looked at, so that nobody is entered who has gone home. */
export function follow({ entrants }) {
  if (isGoing) return;
  isGoing = true;
  const go = () => {
    if (document.hidden) document.addEventListener("visibilitychange", go, { once: true });
    else byId("following").submit();
  };
  setTimeout(go, Math.random() * entrants * SPREAD_MS_A_PLAYER);
}
