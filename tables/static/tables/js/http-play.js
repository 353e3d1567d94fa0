/** Play on the felt where each command is a POST. The page holds a CSRF token. */

import { Gameplay } from "./play.js";

/** A `Gameplay` that posts its commands to an address, and hands each JSON answer to `onAnswer`. */
export function httpPlay(address, onAnswer, options = {}) {
  const play = new Gameplay({ ...options, send });

  async function send(command) {
    const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
    const body = new URLSearchParams({ ...command, csrfmiddlewaretoken });
    const response = await fetch(address, { method: "POST", body }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (answer) onAnswer(answer);
    else if (response) play.refuse("That did not go through. Reload the page to go on.");
    else play.refuse("The site can't be reached. Check your connection, and try again.");
  }

  return play;
}
