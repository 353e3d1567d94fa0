/** The clock of a table or a big screen. It counts from when a frame arrived, so this computer's time never matters. */

import { showText } from "./page.js";

const TICK_MS = 100;

export class Clock {
  #ticking = 0;

  /** `face` is shown while the clock runs, and `digits` holds the seconds. The last `hurrySeconds` are marked. */
  constructor(face, { digits = face, hurrySeconds }) {
    Object.assign(this, { face, digits, hurrySeconds });
  }

  /** Show a frame's clock. `onTick` gets the exact seconds left, and `onHurry` is called once, as the hurry begins. */
  run({ clock, arrivedAt }, { onTick, onHurry }) {
    let before = Infinity;
    const tick = () => {
      const exact = Math.max(0, clock - (performance.now() - arrivedAt) / 1000);
      const left = Math.ceil(exact);
      showText(this.digits, `${left}`);
      this.face.classList.toggle("hurry", left <= this.hurrySeconds);
      onTick?.(exact);
      if (left === this.hurrySeconds && before === left + 1) onHurry?.(left);
      before = left;
    };
    this.stop();
    if (typeof clock !== "number") return;
    this.face.hidden = false;
    tick();
    this.#ticking = setInterval(tick, TICK_MS);
  }

  stop() {
    clearInterval(this.#ticking);
    this.face.hidden = true;
  }
}
