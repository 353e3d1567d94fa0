/** A player's page: the usual felt, with their place, the hands left and the coach's line. */

import { holdPanel } from "../dock.js";
import { livePlay } from "../live-play.js";
import { all, byId, element, embedded, showText } from "../page.js";
import { follow } from "./following.js";
import { witness } from "./witness.js";

// The lines that fit on a phone's felt. The last is the player's own, unless that is above it.
const CHASED = 4;
const { code, kind } = embedded("first-frame").tournament;
const play = livePlay(`/ws/tournaments/${code}/`, {
  // No frame follows a member's due time, or their removal from the club. The page at this address says why.
  refusal({ code: cause, command }) {
    if ((cause === "closed" && kind === "homework") || (cause === "not_allowed" && !command)) location.reload();
  },
});
let isLeaving = false;

function showPanel(id, html) {
  if (!html) return;
  byId(id).innerHTML = html;
  byId(id).parentElement.hidden = false;
}

/** While bets are taken the felt is empty, so a phone shows the leaders on it. */
function showChase(tournament) {
  byId("chasing").hidden = tournament.stage !== "betting";
  const lines = all("#leaders li").slice(0, CHASED);
  if (!lines.length) return;
  const list = element("ol", "", "leaders");
  list.append(...lines.map((line) => line.cloneNode(true)));
  const own = list.querySelector(`[data-entry="${tournament.entry}"]`);
  if (tournament.place) (own ?? list.lastChild).replaceWith(ownLine(tournament));
  byId("chasing").replaceChildren(list);
}

/** The player's own line, from their own frame, which alone has a rebuy that they have just taken. */
function ownLine({ place, stack, rebought }) {
  const chips = (amount) => amount.toLocaleString("en").replace("-", "−");
  const [line, whose, held] = [element("li", "", "own"), element("span", "", "whose"), element("span", "", "held")];
  whose.append(element("b", "You"));
  if (rebought) whose.append(element("small", `${chips(stack)} − ${chips(rebought)} rebought`, "rebuys"));
  held.append(element("b", chips(stack - rebought)));
  line.append(element("span", place, "rank"), whose, element("span", ""), held);
  return line;
}

/** A player who had left is only offered the next tournament. */
function showWayOn(you, tournament) {
  for (const link of all("[data-with-play-again]")) link.hidden = !you.commands.includes("play_again");
  byId("follow").hidden = !tournament.next;
  if (tournament.next && !tournament.left) follow(tournament);
}

function showStanding({ hand, hands_left: left, place_text: place, entrants }) {
  showText(byId("hand-number"), hand ? `Hand ${hand}` : "");
  byId("hands-left").textContent = `${left || "No"} hand${left === 1 ? "" : "s"} left`;
  showText(byId("place"), place ? `${place} of ${entrants}` : "");
}

function showFrame({ you, tournament, leaders, recap }) {
  if (isLeaving && (tournament.left || you.seat === null))
    return location.assign(byId("to-club")?.href ?? "/tournaments/");
  // The page at the tournament's own address says why this player is not in it.
  if (you.seat === null || tournament.removed) return location.reload();
  byId("to-results").hidden = tournament.playing;
  for (const line of all(".closing")) line.hidden = !tournament.playing;
  showStanding(tournament);
  showPanel("leaders", leaders);
  showPanel("recap", recap);
  if (kind === "live") {
    showChase(tournament);
    showWayOn(you, tournament);
  }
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
