/** The table page: the felt, and around it what only a live table has. */

import { livePlay } from "./live-play.js";
import { byId } from "./page.js";
import { showChat } from "./table/chat.js";
import { wireCoach } from "./table/coach.js";
import { wireCommandBox } from "./table/command-box.js";
import { wireDemo } from "./table/demo.js";
import { wireFairShoe } from "./table/fair-shoe.js";
import { wireLine } from "./table/lines.js";
import { wireNotices } from "./table/notices.js";
import { wireOptions } from "./table/options.js";
import { wirePlayers } from "./table/players.js";
import { wireSiteFull } from "./table/site-full.js";
import { wireSitting } from "./table/sitting.js";

const { code } = byId("sitting").dataset;
const handlers = {};
const play = livePlay(`/ws/tables/${code}/`, handlers);
const players = wirePlayers(play);
const notices = wireNotices(play);
const sitting = wireSitting(play);
const coach = wireCoach(play);

Object.assign(handlers, wireCommandBox(play), wireSiteFull(play), {
  hint: coach.showHint,
  warning: coach.showWarning,
  coach: onceShown((message) => {
    coach.showLine(message.line);
    sitting.show(message.sitting);
  }),
  barred: players.showBarred,
  chat({ html }) {
    showChat(html);
    players.show();
  },
  farewell(message) {
    notices.showFarewell(message);
    sitting.showRecap(message.recap);
  },
});
wireOptions(play);
wireFairShoe(play, code);
wireLine("chat", (text, undo) => play.send("chat", { text }, undo));
if (byId("picker")) wireDemo(play);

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
