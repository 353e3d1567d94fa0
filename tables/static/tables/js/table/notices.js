/** What a player is told about their own standing: the goal before a first round, a lost seat, and the host's news. */

import { announce } from "../dock.js";
import { byId, showText } from "../page.js";

export function wireNotices(play) {
  const read = new Set(); // the codes of news that the player has acted after, on this visit to the page
  let current = new Map();
  let farewell = null;

  function tell(id, text) {
    if (text !== byId(id).textContent) announce(text);
    showText(byId(id), text);
  }

  function show({ you, round, hints }) {
    byId("opening").hidden = round !== null || you.status_code !== "bet";
    if (you.seat !== null) farewell = null;
    else if (you.farewell) farewell = { ...farewell, parting: you.farewell, partingReason: you.farewell_code };
    const { text = "", parting, partingReason, reason = partingReason, barred = false } = farewell ?? {};
    // The frame's farewell also says what the player takes with them, so it stays until the reason changes.
    tell("farewell", parting && reason === partingReason ? parting : text);
    byId("sit").hidden = barred || !you.commands.includes("sit");
    byId("to-lobby").hidden = you.seat !== null && !["short_of_money", "stopped"].includes(you.status_code);

    current = new Map();
    if (you.news_code) current.set(you.news_code, you.news);
    if (you.seat !== null && !hints) current.set("hints_off", you.hints_off);
    for (const code of read) if (!current.has(code)) read.delete(code);
    const unread = [...current].filter(([code]) => !read.has(code));
    tell("told", unread.map(([, sentence]) => sentence).join(" "));
  }

  play.on("shown", show);
  play.on("dealing", () => {
    byId("opening").hidden = true;
  });
  play.on("sending", ({ turn }) => {
    if (turn !== undefined) for (const code of current.keys()) read.add(code);
  });
  let pending = null;
  const settle = () => {
    // The message may come before the frame that takes the seat away has landed.
    if (!pending || play.frame.you.seat !== null) return;
    farewell = pending.reason === "let_back" ? pending : { ...farewell, ...pending };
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
