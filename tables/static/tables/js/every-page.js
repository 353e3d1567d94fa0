/** What every page does as it appears. */

import "./device-zone.js";

// This event waits for all of the page's modules. A press before then would be lost.
addEventListener("DOMContentLoaded", () => {
  for (const button of document.querySelectorAll("[data-needs-script]")) button.disabled = false;
});

// A page that Back or Forward has restored from memory may be out of date.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
