/** The big screen's clock: a ring that empties. It counts from when a frame arrived. */

import { byId } from "../page.js";

const HURRY_SECONDS = 5;
let ticking = 0;

export function runTimer({ clock, seconds, arrivedAt }) {
  const timer = byId("timer");
  const tick = () => {
    const left = Math.max(0, clock - (performance.now() - arrivedAt) / 1000);
    byId("seconds").textContent = Math.ceil(left);
    byId("ring").style.strokeDashoffset = 1 - Math.min(1, left / seconds);
    timer.classList.toggle("hurry", left <= HURRY_SECONDS);
  };
  clearInterval(ticking);
  timer.hidden = clock === null;
  if (timer.hidden) return;
  tick();
  ticking = setInterval(tick, 100);
}
