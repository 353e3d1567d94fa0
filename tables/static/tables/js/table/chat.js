/** The chat's lines. Only those that differ are touched, so a screen reader reads just the new. */

import { all, byId, showText } from "../page.js";
import { follow } from "../preferences.js";

const BUBBLE_MS = 5000;
const box = byId("chat-lines");
let hasLoaded = false;
let fading = 0;

follow("mute-chat", (muted) => {
  box.hidden = byId("chat-form").hidden = muted;
  box.scrollTop = box.scrollHeight;
});

/** `off` says why the reader is sent no lines. */
export function showChat({ html, off = "" }) {
  showText(byId("chat-off"), off);
  // The lines that were withheld are no news when they come.
  if (byId("chat-on").hidden) hasLoaded = false;
  byId("chat-on").hidden = Boolean(off);
  if (off) byId("bubble").hidden = true;
  const lines = all("p", new DOMParser().parseFromString(html, "text/html"));
  const ids = new Set(lines.map((line) => line.id));
  const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
  for (const line of all("p", box)) if (!ids.has(line.id)) line.remove();
  for (const line of lines) {
    const [name, shown] = [line, byId(line.id)].map((each) => each?.querySelector("b"));
    if (shown && shown.textContent !== name.textContent) shown.replaceWith(name);
  }
  const news = lines.filter((line) => !byId(line.id));
  box.append(...news);
  if (hasLoaded && news.length && !box.hidden) showBubble(news.at(-1));
  if (news.length && !box.hidden) byId("chat-fold").open = true;
  hasLoaded = true;
  if (wasAtEnd) box.scrollTop = box.scrollHeight;
}

/** On a small screen the chat is folded away, so its latest line also shows above the felt. */
function showBubble(line) {
  const bubble = byId("bubble");
  bubble.replaceChildren(...line.cloneNode(true).childNodes);
  bubble.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => {
    bubble.hidden = true;
  }, BUBBLE_MS);
}

/** The names of those who have a line in the chat. */
export const speakers = () => all("b", box).map((name) => name.textContent);
