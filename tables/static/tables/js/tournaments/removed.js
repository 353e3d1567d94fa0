/** The page of a player who was removed. It takes them back in as soon as the organiser does. */

import { Connection } from "../connection.js";
import { byId } from "../page.js";

new Connection(`/ws/tournaments/${byId("closed").dataset.code}/`, {
  onMessage({ type, tournament }) {
    if (type === "table" && !tournament.removed) location.replace(location.pathname);
  },
});
