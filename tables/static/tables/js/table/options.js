/** The table's switches, and the parts of the side that follow its rules. */

import { byId, readPage, showText } from "../page.js";

export function wireOptions(play) {
  let rules = JSON.stringify(play.frame.rules);
  let hadCompany = false;

  const wire = (id, type, fieldsOf) =>
    byId(id).addEventListener("change", ({ target }) => play.send(type, fieldsOf(target), () => show(play.frame)));
  wire("show-count", "show_count", ({ checked }) => ({ on: checked }));
  wire("allow-hints", "allow_hints", ({ checked }) => ({ on: checked }));
  if (byId("allow-bots")) wire("allow-bots", "allow_bots", ({ checked }) => ({ on: checked }));
  wire("coaching", "coaching", ({ value }) => ({ level: value }));

  function show(frame) {
    const { you, hints, bots, people, shoe } = frame;
    byId("count-option").hidden = !hints || you.seat === null;
    byId("show-count").checked = Boolean(you.count);
    byId("hints-option").hidden = byId("shuffling").hidden = !you.is_host;
    byId("allow-hints").checked = hints;
    if (byId("allow-bots")) {
      byId("bots-option").hidden = !you.is_host;
      byId("allow-bots").checked = bots;
      byId("bots-welcome").hidden = !bots;
    }
    byId("coaching").value = you.coaching ?? "after";
    showText(byId("hints-off"), you.hints_off ?? "");
    showText(byId("side-bets-off"), you.side_bets_off ?? "");
    if (byId("decks")) byId("decks").placeholder = shoe.decks;

    // A watcher's frame does not say, so the page's own word stands.
    if (you.seat !== null) showText(byId("no-chat"), you.no_chat);
    byId("chat").disabled = !byId("no-chat").hidden || frame.closed;
    const hasCompany = people.filter(({ bot }) => !bot).length > 1;
    if (hasCompany && !hadCompany && !byId("chat-on").hidden) byId("chat-fold").open = true;
    hadCompany = hasCompany;
  }

  /** A shuffle may change the number of decks, and the server words the rules. */
  async function refreshRules(frame) {
    if (rules === JSON.stringify(frame.rules)) return;
    rules = JSON.stringify(frame.rules);
    const fresh = (await readPage(location.href))?.getElementById("house-rules");
    if (fresh) byId("house-rules").replaceWith(fresh);
  }

  play.on("shown", show).on("shown", refreshRules);
}
