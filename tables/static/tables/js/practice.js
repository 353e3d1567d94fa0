/** The practice table and the exam: play on the felt, with each command answered over HTTP. */

import { askForCount } from "./count-field.js";
import { whileWatched } from "./dealing.js";
import { announce, holdPanel } from "./dock.js";
import { byId, embedded, recall, remember } from "./page.js";
import { Gameplay } from "./play.js";
import { sendFromFelt } from "./quiz.js";

// How long a round that has been paid stays on the felt: in cards at the dealer's pace, and at the least.
const LAST_LOOK_CARDS = 2;
const LAST_LOOK_MS = 1400;
// The last turn whose cards this browser showed in full. A reload deals any others again, so that none is missed.
const SEEN = `seen:${location.pathname}`;
const wasSeen = (frame) => recall(SEEN) === frame.you.turn;

/** The frame to show first: a round that has been paid, which is followed by the cleared felt, or else this one. */
const opening = (frame) => (frame.paid && !wasSeen(frame) ? { ...frame.paid, cleared: frame } : frame);

const first = embedded("first-frame");
const dealsFirst = !wasSeen(first);
byId("dealt-again").hidden = !(dealsFirst && (first.paid ?? first).dealer_hand);
const play = new Gameplay({ send, first: opening(first), dealsFirst });

function send({ boxes, ...command }) {
  byId("dealt-again").hidden = true;
  if (boxes) command.amount = boxes.map(({ amount }) => amount).join(" / ");
  sendFromFelt(play, command, (frame) => {
    // The chips are drawn as a frame is shown, and only if the bet's panel is open by then.
    if (!frame.practice.field) holdPanel(null);
    return opening(frame);
  });
}

play.on("dealing", (frame) => {
  showStanding(frame);
  holdPanel(null);
});

play.on("shown", async (frame) => {
  const { practice, you, cleared, pace } = frame;
  showStanding(frame);
  play.coach(practice.remark?.text ?? "", practice.remark?.is_right ? "good" : "mistake");
  showField(practice.field);
  byId("see-report").hidden = Boolean(cleared) || you.commands.length > 0;
  if (!cleared) return remember(SEEN, you.turn);
  await whileWatched(Math.max(LAST_LOOK_MS, LAST_LOOK_CARDS * pace));
  play.show(cleared);
});

function showStanding({ practice }) {
  byId("practice-round").textContent = practice.round;
  byId("practice-tray").innerHTML = practice.tray;
  const review = byId("review");
  review.innerHTML = practice.review ?? "";
  review.hidden = !practice.review;
  if (practice.review) announce(review.querySelector("p").textContent);
}

/** The running count and the aces are asked in one field. */
function showField(label) {
  holdPanel(label ? "count" : null);
  if (!label) return;
  byId("count-answer").setAttribute("aria-label", label);
  askForCount();
}
