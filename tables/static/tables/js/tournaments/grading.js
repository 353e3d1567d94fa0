/** Reloads a page that says the coach is still grading, once it no longer would. */

const PAUSE_MS = 1500;

async function look() {
  const page = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (page && !page.includes('id="grading"')) location.reload();
  else setTimeout(look, PAUSE_MS);
}

setTimeout(look, PAUSE_MS / 3);
