/** Watching a full table: the next seat that comes free is offered, and the first to sit down has it. */

import { announce } from "../dock.js";
import { byId, showText } from "../page.js";
import { playSound } from "../sounds.js";

const SEATS = 7;
const SAID = {
  waiting: "You will be offered the next free seat.",
  offered: "A seat is free. Take it?",
  missed: "Someone else took that seat first. You will be offered the next.",
};
const plainTitle = document.title;

/** Returns the function to call when the player is barred, or let back. */
export function wireSeatOffer(play) {
  let state = null;
  let isBarred = false;

  function nextState({ you, people }) {
    if (you.status_code !== "watching" || isBarred) return null;
    if (people.length < SEATS) return state && "offered";
    return state === "offered" ? "missed" : (state ?? "waiting");
  }

  function show() {
    const before = state;
    state = nextState(play.frame);
    showText(byId("seat-offer"), SAID[state] ?? "");
    byId("seat-offer").classList.toggle("is-open", state === "offered");
    // The button stays, at rest, so that a late tap does not fall on Back to the lobby.
    if (state === "missed") byId("sit").hidden = false;
    if (state === "offered") document.title = `● A seat is free · ${plainTitle}`;
    if (!state || state === before) return;
    announce(SAID[state]);
    if (state === "offered") playSound("notice");
  }

  play.on("shown", show);
  return (barred) => {
    isBarred = barred;
    show();
  };
}
