/** The table's clock. It counts from when a frame arrived, so this computer's time never matters. */

import { byId, showText } from "./page.js";

const HURRY_SECONDS = 10;
const clock = byId("clock");
let ticking = 0;

/** Show a frame's clock, and call `onHurry` once when little time is left. */
export function runClock(frame, onHurry) {
  let before = Infinity;
  const tick = () => {
    const left = Math.max(0, Math.ceil(frame.clock - (performance.now() - frame.arrivedAt) / 1000));
    showText(clock, `${left}`);
    clock.classList.toggle("hurry", left <= HURRY_SECONDS);
    if (left === HURRY_SECONDS && before === HURRY_SECONDS + 1) onHurry(`${left} seconds left.`);
    before = left;
  };
  stopClock();
  if (typeof frame.clock !== "number") return;
  tick();
  ticking = setInterval(tick, 200);
}

export function stopClock() {
  clearInterval(ticking);
  clock.hidden = true;
}
