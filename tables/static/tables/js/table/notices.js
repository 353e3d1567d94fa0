/** What a player is told about their own standing: the goal before a first round, a lost seat, and the host's news. */

import { announce } from "../dock.js";
import { byId, showText } from "../page.js";

export function wireNotices(play) {
  const read = new Set(); // sentences that the player has acted after, on this visit to the page
  let current = [];
  let farewell = null;

  function tell(id, text) {
    if (text !== byId(id).textContent) announce(text);
    showText(byId(id), text);
  }

  function show({ you, round }) {
    byId("opening").hidden = round !== null || you.status_code !== "bet";
    if (you.seat !== null) farewell = null;
    else if (you.farewell) farewell = { ...farewell, parting: you.farewell };
    const { text = "", parting = "", barred = false } = farewell ?? {};
    // Only the frame's sentences say what the player takes with them, and only the message gives a host's reason.
    tell("farewell", parting.startsWith(text) ? parting : text);
    byId("sit").hidden = barred || !you.commands.includes("sit");
    byId("to-lobby").hidden = you.seat !== null && !["short_of_money", "stopped"].includes(you.status_code);

    current = [you.news, you.hints_off].filter(Boolean);
    for (const sentence of read) if (!current.includes(sentence)) read.delete(sentence);
    tell("told", current.filter((sentence) => !read.has(sentence)).join(" "));
  }

  play.on("shown", show);
  play.on("dealing", () => {
    byId("opening").hidden = true;
  });
  play.on("sending", ({ turn }) => {
    if (turn !== undefined) for (const sentence of current) read.add(sentence);
  });
  let pending = null;
  const settle = () => {
    // The message may come before the frame that takes the seat away has landed.
    if (!pending || play.frame.you.seat !== null) return;
    farewell = { parting: pending.reason === "let_back" ? "" : farewell?.parting, ...pending };
    pending = null;
    show(play.frame);
  };
  play.on("shown", settle);
  return {
    showFarewell(message) {
      pending = message;
      settle();
    },
  };
}
