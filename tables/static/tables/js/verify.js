/** The Verify button: redoes the shuffle here, and compares it with what this browser witnessed. */

import { witnessed } from "./memory.js";
import { all, byId, element, embedded } from "./page.js";
import { differences, fairShuffle } from "./shuffle.js";

const check = (holds, yes, no) => ({ holds, text: holds ? yes : no });
const note = (text) => ({ holds: null, text });

function receiptChecks(receipt) {
  const faults = differences(receipt);
  if (faults.length) return faults.map((text) => ({ holds: false, text }));
  const shown = all("#order [data-card]").map((card) => card.dataset.card);
  const order = fairShuffle(receipt.server_seed, receipt.player_seeds, receipt.decks);
  return [
    check(true, "The server seed matches the commitment."),
    check(
      !shown.length || shown.join() === order.join(),
      "The seeds give exactly these cards, in this order.",
      "The order shown on this page is not the one that the seeds give.",
    ),
  ];
}

function memoryChecks(receipt, memory) {
  if (!memory) return [note("This browser has no memory of this shoe, so only the receipt was checked.")];
  const dealt = receipt.dealt.split(" ");
  const seen = Object.entries(memory.cards);
  const wrong = seen.find(([position, card]) => dealt[position] !== card);
  const seeds = receipt.player_seeds.length;
  return [
    check(
      memory.commitment === receipt.commitment,
      `This is the commitment that you were shown ${memory.early ? "before the first card" : "during play"}.`,
      `You were shown another commitment: ${memory.commitment}.`,
    ),
    seedCheck(receipt, memory.seed),
    memory.seats
      ? check(
          seeds <= memory.seats,
          "There is no more than one seed for each seat.",
          `There are ${seeds} player seeds, but only ${memory.seats} seated.`,
        )
      : note("This browser did not see the shoe begin, so it could not count the seats."),
    memory.decks && memory.decks !== receipt.decks && check(false, "", `The table showed ${memory.decks} decks, not ${receipt.decks}.`),
    memory.jump && check(false, "", `A round began with card ${memory.jump.found + 1}, when card ${memory.jump.due + 1} was next.`),
    seen.length
      ? check(
          !wrong,
          `You saw ${seen.length} of the ${dealt.length} cards dealt, and each is in its place.`,
          wrong && `You saw ${wrong[1]} as card ${Number(wrong[0]) + 1}, but the receipt has ${dealt[wrong[0]] ?? "none"}.`,
        )
      : note("This browser saw no card from this shoe."),
  ].filter(Boolean);
}

function seedCheck(receipt, seed) {
  if (!seed) return note("This browser had no bet in the round that began the shoe, so it has no seed to check.");
  if (!receipt.player_seeds.includes(seed.text)) {
    return check(false, "", `Your seed, ${seed.text}, was left out. Only a bet from another browser in that round excuses this.`);
  }
  return check(seed.early, `Your seed, ${seed.text}, was used.`, "The commitment was shown only after your seed was sent.");
}

byId("verify").addEventListener("click", ({ currentTarget }) => {
  const receipt = embedded("receipt");
  const checks = [...receiptChecks(receipt), ...memoryChecks(receipt, witnessed(currentTarget.dataset.shoe))];
  const failed = checks.some(({ holds }) => holds === false);
  const list = element("ul", "", "checks");
  list.append(...checks.map(({ holds, text }) => element("li", text, holds === null ? "noted" : holds ? "held" : "failed")));
  const heading = element("h2", failed ? "This shoe does not verify" : "Verified in your browser", failed ? "loss" : "gain");
  byId("verdict").replaceChildren(heading, list);
});
