/** What Verify checks of a table's shoe. */

import { witnessed } from "../memory.js";
import { all } from "../page.js";
import { differences, fairShuffle } from "../shuffle.js";
import { check, commitmentCheck, failed, noted, receiptChecks, wireVerify } from "../verify.js";

function orderCheck(receipt) {
  const shown = all("#order [data-card]").map((card) => card.dataset.card);
  const order = fairShuffle(receipt.server_seed, receipt.player_seeds, receipt.decks);
  return check(
    !shown.length || shown.join() === order.join(),
    "The seeds give exactly these cards, in this order.",
    "The order shown on this page is not the one that the seeds give.",
  );
}

function memoryChecks(receipt, memory) {
  if (!memory) return [noted("This browser has no memory of this shoe, so only the receipt was checked.")];
  const dealt = receipt.dealt.split(" ");
  const seen = Object.entries(memory.cards);
  const wrong = seen.find(([position, card]) => dealt[position] !== card);
  const seeds = receipt.player_seeds.length;
  const when = memory.early ? "before the first card" : "during play";
  return [
    commitmentCheck(memory, receipt, `This is the commitment that you were shown ${when}.`),
    seedCheck(receipt, memory.seed),
    memory.seats
      ? check(
          seeds <= memory.seats,
          "There is no more than one seed for each seat.",
          `There are ${seeds} player seeds, but only ${memory.seats} seated.`,
        )
      : noted("This browser did not see the shoe begin, so it could not count the seats."),
    memory.decks &&
      memory.decks !== receipt.decks &&
      failed(`The table showed ${memory.decks} decks, not ${receipt.decks}.`),
    memory.jump &&
      failed(`A round began with card ${memory.jump.found + 1}, when card ${memory.jump.due + 1} was next.`),
    seen.length
      ? check(
          !wrong,
          `You saw ${seen.length} of the ${dealt.length} cards dealt, and each is in its place.`,
          wrong &&
            `You saw ${wrong[1]} as card ${Number(wrong[0]) + 1}, but the receipt has ${dealt[wrong[0]] ?? "none"}.`,
        )
      : noted("This browser saw no card from this shoe."),
  ].filter(Boolean);
}

function seedCheck(receipt, seed) {
  if (!seed) return noted("This browser had no bet in the round that began the shoe, so it has no seed to check.");
  if (!receipt.player_seeds.includes(seed.text)) {
    return failed(`Your seed, ${seed.text}, was left out. Only a bet from another browser in that round excuses this.`);
  }
  return check(
    seed.early,
    `Your seed, ${seed.text}, was used.`,
    "The commitment was shown only after your seed was sent.",
  );
}

function checksOf(receipt, shoe) {
  return [...receiptChecks(differences(receipt), () => orderCheck(receipt)), ...memoryChecks(receipt, witnessed(shoe))];
}

wireVerify(checksOf, "This shoe does not verify");
