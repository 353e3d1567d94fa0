/** Reloads a page that says the coach is still grading, once it no longer would. */

import { readPage } from "../page.js";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

/** A whole room may be waiting, so the pauses grow, and are uneven to spread its requests out. */
function lookAfter(pause) {
  setTimeout(() => look(pause), pause * (1 + Math.random()));
}

async function look(pause) {
  const page = await readPage(location.href);
  if (page && !page.getElementById("grading")) location.reload();
  else lookAfter(Math.min(2 * pause, LONGEST_PAUSE_MS));
}

lookAfter(FIRST_PAUSE_MS);
