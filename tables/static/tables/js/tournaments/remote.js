/** The organiser's buttons beside a screen, and the big screen's own. */

import { all, byId } from "../page.js";

// Pause and Resume take each other's place, and a second tap must not undo the first.
const REST_MS = 700;
// What a presenter's clicker sends.
const FORWARD_KEYS = ["PageDown", "ArrowRight"];

export function wireRemote(send) {
  const buttons = all("[data-command]");
  let isOnline = false;
  let isResting = false;
  let hand = 0;

  const refresh = () => {
    for (const button of buttons) button.setAttribute("aria-disabled", !isOnline || isResting);
  };
  const press = (button) => {
    if (!button || !isOnline || isResting) return;
    byId("refusal").textContent = "";
    send({ type: button.dataset.command, hand });
    isResting = true;
    refresh();
    setTimeout(() => {
      isResting = false;
      refresh();
    }, REST_MS);
  };
  for (const button of buttons) button.addEventListener("click", () => press(button));
  if (byId("full-screen")) wireBigScreen(() => press(buttons.find((b) => !b.hidden && "default" in b.dataset)));

  return {
    offer({ commands, tournament }) {
      hand = tournament.hand;
      for (const button of buttons) button.hidden = !commands.includes(button.dataset.command);
      for (const link of all("[data-with-play-again]")) link.hidden = !commands.includes("play_again");
      if (tournament.entrants) byId("refusal").textContent = "";
      if (tournament.stage === "ended" && byId("way-out")) byId("way-out").textContent = "Results";
    },
    setOnline(now) {
      isOnline = now;
      refresh();
    },
    refuse(text) {
      byId("refusal").textContent = text;
    },
  };
}

function wireBigScreen(goOn) {
  const button = byId("full-screen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
  addEventListener("keydown", ({ key, repeat, altKey }) => FORWARD_KEYS.includes(key) && !repeat && !altKey && goOn());
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}

/** A screen that nobody touches for half an hour must not go to sleep. Where it may, the page says so. */
async function stayAwake() {
  if (document.hidden) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  byId("may-sleep").hidden = Boolean(lock);
  byId("needs-https").hidden = isSecureContext;
}
