/** Reads a page without going to it. */

import { givingUpAfter } from "../page.js";

const GIVE_UP_MS = 20_000;

/** The page at an address, or null if it can't be had. */
export async function readPage(address) {
  try {
    const response = await fetch(address, { signal: givingUpAfter(GIVE_UP_MS) });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}
