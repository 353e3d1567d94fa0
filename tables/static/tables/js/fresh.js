/** Reloads a page that Back or Forward has restored from memory, since it may be out of date. */

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
