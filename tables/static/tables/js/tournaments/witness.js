/** What this browser saw of each tournament, for Verify to compare with the seed afterwards. */

import { recall, remember } from "../page.js";

const KEY = "tournaments-seen";
const KEPT = 20;

/** The commitment that was shown, whether before any card, and the cards of each hand. */
export function witnessed(code) {
  return (recall(KEY) ?? []).find((memory) => memory.code === code);
}

/** Note a frame's commitment and cards. The first commitment stays, so a changed one is caught. */
export function witness({ tournament, rules, dealer_hand: dealer, places }) {
  const { code, commitment, hand } = tournament;
  const memory = witnessed(code) ?? { code, commitment, hands: {} };
  if (dealer) {
    const dealt = places[0].hands.flatMap(({ cards, orders }) => orders.map((order, index) => [order, cards[index]]));
    const player = dealt.sort(([a], [b]) => a - b).map(([, card]) => card);
    // The dealer's cards are kept in the shoe's order, with the other card before the up card.
    const [first, second = null, ...draws] = dealer.cards;
    const seen = memory.hands[hand] ?? { player: [], dealer: [] };
    memory.hands[hand] = {
      player: merged(seen.player, player),
      dealer: merged(seen.dealer, rules.hole_card ? dealer.cards : [second, first, ...draws]),
    };
  }
  const others = (recall(KEY) ?? []).filter((other) => other.code !== code);
  remember(KEY, [memory, ...others].slice(0, KEPT));
}

/** The card first seen at each position. A face-down one is null. */
function merged(earlier, now) {
  return Array.from(
    { length: Math.max(earlier.length, now.length) },
    (_, index) => earlier[index] ?? now[index] ?? null,
  );
}
