/** A page of a live tournament's results, which listens for Play again. */

import { Connection } from "../connection.js";
import { byId } from "../page.js";
import { follow } from "./following.js";

const offer = byId("following");

new Connection(`/ws/tournaments/${offer.dataset.code}/`, {
  onMessage({ type, tournament }) {
    if (type !== "table" || !tournament.next || tournament.removed) return;
    offer.hidden = false;
    if ("byItself" in offer.dataset && !tournament.left) follow(tournament);
  },
});
