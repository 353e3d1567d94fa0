/** Reloads a page that says the coach is still grading, once it no longer would. */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

/** A whole room may be waiting, so the pauses grow, and are uneven to spread its requests out. */
function lookAfter(pause) {
  setTimeout(() => look(pause), pause * (1 + Math.random()));
}

async function look(pause) {
  const page = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (page && !page.includes('id="grading"')) location.reload();
  else lookAfter(Math.min(2 * pause, LONGEST_PAUSE_MS));
}

lookAfter(FIRST_PAUSE_MS);
