/** The chat's lines. Only those that differ are touched, so a screen reader reads just the new. */

import { all, byId } from "./page.js";
import { follow } from "./preferences.js";

const box = byId("chat-lines");

follow("mute-chat", (muted) => {
  box.hidden = byId("chat-form").hidden = muted;
  box.scrollTop = box.scrollHeight;
});

export function showChat(html) {
  const lines = all("p", new DOMParser().parseFromString(html, "text/html"));
  const ids = new Set(lines.map((line) => line.id));
  const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
  all("p", box).filter((line) => !ids.has(line.id)).forEach((line) => line.remove());
  box.append(...lines.filter((line) => !byId(line.id)));
  if (wasAtEnd) box.scrollTop = box.scrollHeight;
}
