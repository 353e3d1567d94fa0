/** The table page: the felt, and around it what only a live table has. */

import { livePlay } from "./live-play.js";
import { byId } from "./page.js";
import { showChat } from "./table/chat.js";
import { wireCoach } from "./table/coach.js";
import { wireCommandBox } from "./table/command-box.js";
import { wireDemo } from "./table/demo.js";
import { wireFairShoe } from "./table/fair-shoe.js";
import { wireIdentity } from "./table/identity.js";
import { wireLine } from "./table/lines.js";
import { wireNotices } from "./table/notices.js";
import { wireOptions } from "./table/options.js";
import { wirePayTable } from "./table/pay-table.js";
import { wirePlayers } from "./table/players.js";
import { wireSeatOffer } from "./table/seat-offer.js";
import { wireSiteFull } from "./table/site-full.js";
import { wireSitting } from "./table/sitting.js";
import { wireTally } from "./table/tally.js";

const { code } = byId("sitting").dataset;
const handlers = {};
const play = livePlay(`/ws/tables/${code}/`, handlers);
const players = wirePlayers(play);
const notices = wireNotices(play);
const sitting = wireSitting(play);
const coach = wireCoach(play);
const tally = wireTally(play);
const setBarred = wireSeatOffer(play);

listen(wireCommandBox(play), wireSiteFull(play), wireIdentity(play), {
  hint: coach.showHint,
  warning: coach.showWarning,
  coach: onceShown((message) => {
    coach.showLine(message.line);
    sitting.show(message.sitting);
    tally.show(message.tally);
  }),
  me(message) {
    // The counts may already hold a round whose cards are landing. Its own message follows.
    if (!play.isDealing) tally.show(message.tally);
  },
  report: tally.showReport,
  pay_table: wirePayTable(play),
  barred: players.showBarred,
  refusal({ code, command }) {
    // The reader may no longer watch this table. Its page says why.
    if (code === "not_allowed" && !command) location.reload();
  },
  chat(message) {
    showChat(message);
    players.show();
  },
  farewell(message) {
    notices.showFarewell(message);
    sitting.showRecap(message.recap);
    setBarred(message.barred);
  },
});
wireOptions(play);
wireFairShoe(play, code);
wireLine("chat", (text, undo) => play.send("chat", { text }, undo));
if (byId("picker")) wireDemo(play);

/** Take up some sets of handlers. A message goes to each set that has one for its type. */
function listen(...sets) {
  for (const type of sets.flatMap(Object.keys)) {
    handlers[type] = (message) => {
      for (const set of sets) set[type]?.(message);
    };
  }
}

/** Hold a message back until the cards of the frame that it speaks of have landed. */
function onceShown(handle) {
  let latest = null;
  const release = () => {
    if (!latest || latest.version > play.frame.version) return;
    handle(latest);
    latest = null;
  };
  play.on("shown", release);
  return (message) => {
    latest = message;
    if (!play.isDealing) release();
  };
}
