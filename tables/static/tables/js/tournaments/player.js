/** A player's page: the usual felt, with their place, the hands left and the coach's line. */

import { holdPanel } from "../dock.js";
import { livePlay } from "../live-play.js";
import { all, byId, embedded, showText } from "../page.js";
import { witness } from "./witness.js";

const { code, kind } = embedded("first-frame").tournament;
const play = livePlay(`/ws/tournaments/${code}/`, {
  // A member's own due time passes with no frame. The page at this address says how far they came.
  refusal: (refusal) => refusal.code === "closed" && kind === "homework" && location.reload(),
});
let isLeaving = false;

function showPanel(id, html) {
  if (!html) return;
  byId(id).innerHTML = html;
  byId(id).parentElement.hidden = false;
}

function showStanding({ hand, hands_left: left, place_text: place, entrants }) {
  showText(byId("hand-number"), hand ? `Hand ${hand}` : "");
  byId("hands-left").textContent = `${left || "No"} hand${left === 1 ? "" : "s"} left`;
  showText(byId("place"), place ? `${place} of ${entrants}` : "");
}

function showFrame({ you, tournament, leaders, recap }) {
  if (isLeaving && (tournament.left || you.seat === null)) return location.assign("/tournaments/");
  // The page at the tournament's own address says why this player is not in it.
  if (you.seat === null || tournament.removed) return location.reload();
  byId("to-results").hidden = tournament.playing;
  for (const line of all(".closing")) line.hidden = !tournament.playing;
  showStanding(tournament);
  showPanel("leaders", leaders);
  showPanel("recap", recap);
  play.coach(you.coach?.text ?? "", you.coach?.tone);
  // With nothing to decide, the dock is free for Resume, I'm back and the results.
  holdPanel(["stopped", "waiting", "closed"].includes(you.status_code) ? "idle" : null);
}

play.on("arrived", witness).on("shown", showFrame);
play.on("sending", (command) => {
  if (command.type === "next_hand") command.hand = play.frame.tournament.hand;
  isLeaving = command.type === "leave";
});
showStanding(play.frame.tournament);
