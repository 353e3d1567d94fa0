/** The big screen, and the same picture on the organiser's page. */

import { Clock } from "../clock.js";
import { Connection } from "../connection.js";
import { Dealing } from "../dealing.js";
import { all, byId, element, embedded, readPage, showText } from "../page.js";
import { drawArrivals, fitBoard, fitPodium } from "./fitting.js";
import { wireRemote } from "./remote.js";
import { witness } from "./witness.js";

const HEADLINES = {
  betting: "Place your bets",
  surrender: "Surrender early?",
  insurance: "Insurance?",
  playing: "What's your move?",
  result: "How the room played it",
};
// What the page itself says of its tournament. Frames bring the rest.
const OWN_PARTS =
  "title, h1, .show-name, .show-join, .way-in, .terms-line, .lettering, [data-with-play-again], #way-out";
const SLIDE_MS = 900;
// A longer timer than about 24 days would fire at once.
const LONGEST_WAIT_SECONDS = 3600;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const show = byId("show");
const drawn = new Map();
const countdown = new Clock(byId("timer"), { digits: byId("seconds"), hurrySeconds: 5 });
let first = embedded("first-frame");
let progressVersion = 0;
let isMoving = false;
let closing;
let homeworkFrame;
// Whether someone has asked for the podium of open homework, or for the standings once it has closed.
let isOtherView = false;

/** Replace a part's markup only if it differs, so that its animations run once. */
function draw(id, html) {
  if (html === undefined || !byId(id) || drawn.get(id) === html) return;
  const focused = byId(id).contains(document.activeElement) && document.activeElement.getAttribute("href");
  drawn.set(id, html);
  byId(id).innerHTML = html;
  all("a", byId(id))
    .find((link) => link.getAttribute("href") === focused)
    ?.focus({ preventScroll: true });
}

/** Draw the standings, sliding each line from where it was. A newcomer rises from below. */
function drawLeaders(html) {
  const before = new Map(all("#leaders li").map((line) => [line.dataset.entry, [line.offsetLeft, line.offsetTop]]));
  draw("leaders", html);
  fitBoard();
  if (calm.matches || !before.size) return;
  const last = [...before.values()].pop();
  for (const line of all("#leaders li")) {
    const [left, top] = before.get(line.dataset.entry) ?? last;
    const [x, y] = [left - line.offsetLeft, top - line.offsetTop];
    if (x || y) line.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}

/** Homework has the way in until someone begins, then its standings, and once it has closed the podium. */
function showHomework(frame) {
  const { finished, closes_in: closesIn } = frame.homework;
  const { entrants } = frame.tournament;
  if (!closesIn !== !homeworkFrame?.homework.closes_in) isOtherView = false;
  homeworkFrame = frame;
  const isPodium = finished ? !closesIn !== isOtherView : !(closesIn || entrants);
  const count = isPodium ? "Leaders so far" : `${finished} of ${entrants} finished`;
  show.dataset.stage = isPodium ? "ended" : entrants ? "homework" : "open";
  show.classList.toggle("closed", !closesIn);
  byId("hand-count").textContent = closesIn ? count : "Final standings";
  Object.assign(byId("other-view"), { hidden: !finished, textContent: isPodium ? "Standings" : "Podium" });
  drawLeaders(frame.leaders);
  draw("podium", frame.podium);
  if (isPodium) fitPodium();
  if (!entrants) drawArrivals([], 0);
}

/** A due time passes with no message. */
function askAgainIn(seconds) {
  clearTimeout(closing);
  const wait = Math.min(seconds + 0.5, LONGEST_WAIT_SECONDS) * 1000;
  if (seconds) closing = setTimeout(() => connection.send({ type: "sync" }), wait);
}

function showProgress({ version, progress: { answered, asked, waiting } }) {
  if (version < progressVersion) return;
  progressVersion = version;
  byId("answered").replaceChildren(element("b", answered), ` of ${asked} answered`);
  Object.assign(byId("answer-bar"), { max: asked || 1, value: answered });
  byId("waiting").textContent =
    waiting.length && answered ? `Waiting for ${new Intl.ListFormat("en-GB").format(waiting)}` : "";
}

function emptyRing(shareLeft) {
  byId("ring").style.strokeDashoffset = 1 - Math.min(1, shareLeft);
}

/** Once a frame's cards have landed, so that no figure gives the dealer's hand away. */
function showFrame(frame) {
  const { stage, paused, hand, hands, entrants } = frame.tournament;
  show.dataset.stage = stage;
  show.classList.toggle("paused", paused);
  byId("hand-count").textContent = stage === "ended" ? "Final standings" : hand ? `Hand ${hand} of ${hands}` : "";
  byId("headline").textContent = paused ? "Paused" : (HEADLINES[stage] ?? "");
  drawLeaders(frame.leaders);
  for (const part of ["recap", "podium", "roster"]) draw(part, frame[part]);
  for (const part of all("[data-once-ended]")) part.hidden = stage !== "ended";
  for (const part of all("[data-until-ended]")) part.hidden = stage === "ended";
  showProgress(frame);
  countdown.run(frame, { onTick: (left) => emptyRing(left / frame.seconds) });
  remote.offer(frame);
  // Last, since the buttons decide how much room is left.
  if (frame.arrivals) drawArrivals(frame.arrivals, entrants);
  if (frame.podium) fitPodium();
}

function beginDealing({ tournament: { stage } }) {
  show.dataset.stage = "dealing";
  byId("headline").textContent = stage === "result" ? "The dealer plays" : "Dealing";
}

/** A TV link leads to the newest tournament by itself. Any other page has its twin there. */
async function moveOn(code) {
  if (isMoving) return;
  isMoving = true;
  const isTv = "tv" in show.dataset;
  const address = location.pathname.replace(/^\/tournaments\/\w+/, `/tournaments/${code}`);
  // Leaving the page would end full screen, and only a press can bring that back.
  const page = document.fullscreenElement && (await readPage(address));
  if (page && isAlike(page)) become(page, address);
  else if (isTv) location.reload();
  else location.assign(address);
}

/** Whether a page is of this release and has the same parts, which a new login can change. */
function isAlike(page) {
  const isSameRelease = page.getElementById("show")?.dataset.release === show.dataset.release;
  return isSameRelease && all(OWN_PARTS, page).length === all(OWN_PARTS).length;
}

/** Turn this page into another tournament's big screen. */
function become(page, address) {
  const parts = all(OWN_PARTS, page);
  for (const [index, part] of all(OWN_PARTS).entries()) part.replaceWith(parts[index]);
  history.replaceState(null, "", address);
  first = JSON.parse(page.getElementById("first-frame").textContent);
  progressVersion = 0;
  isMoving = false;
  connection.moveTo(page.getElementById("show").dataset.socket);
  receive(first);
}

function receive(frame) {
  const { code, next } = frame.tournament;
  // A page that was opened after Play again stays, or Back could never reach it.
  if (code !== first.tournament.code || (next && !first.tournament.next)) return moveOn(next ?? code);
  frame.arrivedAt = performance.now();
  byId("with-bots").hidden = !frame.tournament.admits_bots;
  witness(frame);
  if (!frame.homework) return dealing.show(frame);
  showHomework(frame);
  askAgainIn(frame.homework.closes_in);
}

const dealing = new Dealing(byId("felt"), { onStart: beginDealing, onEnd: showFrame });
const handlers = {
  screen(frame) {
    showText(byId("trouble"), "");
    remote.setOnline(true);
    receive(frame);
  },
  progress: showProgress,
  refusal: ({ text }) => remote.refuse(text),
};
const connection = new Connection(show.dataset.socket, {
  isPublic: "public" in show.dataset,
  whenGone: "tv" in show.dataset ? "This TV link no longer works. Ask the organiser for the new one." : undefined,
  onMessage: (message) => handlers[message.type]?.(message),
  onDelay: (text) => showText(byId("trouble"), text),
  onTrouble(text) {
    showText(byId("trouble"), text);
    remote.setOnline(false);
  },
});
const remote = wireRemote((command) => connection.send(command));
byId("other-view")?.addEventListener("click", () => {
  isOtherView = !isOtherView;
  showHomework(homeworkFrame);
});
receive(first);
