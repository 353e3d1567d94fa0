/** The Verify button of a shoe or a tournament: it deals again here, and compares with what this browser witnessed. */

import { byId, element, embedded } from "./page.js";

export const held = (text) => ({ outcome: "held", text });
export const failed = (text) => ({ outcome: "failed", text });
export const noted = (text) => ({ outcome: "noted", text });
export const check = (holds, yes, no) => (holds ? held(yes) : failed(no));

/** A line for each fault in a receipt. With none, the seed holds, and `checkCards` gives the line on its cards. */
export function receiptChecks(faults, checkCards) {
  return faults.length ? faults.map(failed) : [held("The server seed matches the commitment."), checkCards()];
}

/** Whether the commitment that this browser remembers is the receipt's. `yes` says so. */
export function commitmentCheck(memory, { commitment }, yes) {
  return check(memory.commitment === commitment, yes, `You were shown another commitment: ${memory.commitment}.`);
}

/** On each press, list what `checksOf(receipt, id)` finds or promises. `failure` is the heading if any check fails. */
export function wireVerify(checksOf, failure) {
  byId("verify").addEventListener("click", async ({ currentTarget }) => {
    if (currentTarget.ariaBusy === "true") return;
    currentTarget.ariaBusy = "true";
    const checks = await checksOf(embedded("receipt"), currentTarget.dataset.id);
    currentTarget.ariaBusy = "false";
    const holds = checks.every(({ outcome }) => outcome !== "failed");
    const list = element("ul", "", "checks");
    list.append(...checks.map(({ outcome, text }) => element("li", text, outcome)));
    const heading = holds ? element("h2", "Verified in your browser", "gain") : element("h2", failure, "loss");
    byId("verdict").replaceChildren(heading, list);
  });
}
