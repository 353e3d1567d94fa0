/** The shoe's commitments, the player's seed, and this browser's memory of both for Verify. */

import { Witness } from "../memory.js";
import { byId } from "../page.js";
import { unfold } from "./folds.js";

const OWN_SEED = /^[A-Za-z0-9_-]{0,48}$/;

export function wireFairShoe(play, code) {
  const field = byId("seed");
  const witness = field ? new Witness(code) : null;
  let typed = null; // a typed line that carried a seed, until the table shows whether it was a bet

  const forgetTyped = () => {
    if (typed) witness?.refused(typed.seed);
    typed = null;
  };
  play.on("sending", (command) => {
    const mayBet = command.type === "bet" || (command.type === "typed" && play.frame.you.commands.includes("bet"));
    if (!mayBet) return;
    forgetTyped();
    const own = field?.value.trim() ?? "";
    if (!OWN_SEED.test(own)) {
      command.refusal = "Your seed may have up to 48 of the letters A to Z, digits, _ and -.";
      return unfold(field);
    }
    command.seed = Witness.freshSeed(own);
    witness?.sent(command.seed);
    if (command.type === "typed") typed = { ...command, round: play.frame.round };
  });
  play.on("refused", ({ seed }) => seed && witness?.refused(seed));
  play.on("arrived", (frame) => {
    const { you, places, round } = frame;
    if (typed && you.turn !== typed.turn) {
      const hasBet = round !== typed.round || places.some(({ seat, bet }) => bet && you.boxes?.includes(seat));
      if (hasBet) typed = null;
      else forgetTyped();
    }
    witness?.saw(frame);
  });
  play.on("shown", ({ shoe, next_shoe }) => {
    if (!field) return;
    byId("commitment").textContent = shoe.commitment;
    byId("next-commitment").textContent = next_shoe.commitment;
  });
}
