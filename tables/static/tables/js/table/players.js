/** Who is at the table, and the host's tools: removing people, letting them back, and computer players. */

import { all, byId, element } from "../page.js";
import { speakers } from "./chat.js";
import { meIn } from "./identity.js";

export function wirePlayers(play) {
  const dialog = byId("removal");
  const listed = new Map();
  let barred = null; // until the host has asked
  let unwanted = "";

  const removal = (username, name = username) => ({ action: "Remove", run: () => confirmRemoval(username, name) });

  function personRow({ seat, name, username, guest, bot, leaving }) {
    const isMe = seat === meIn(play.frame)?.seat;
    const note = [isMe && "you", guest && !/guest/i.test(name) && "guest", bot && "bot", leaving && "leaving"]
      .filter(Boolean)
      .join(", ");
    // A long name is cut short, so a bot's mark goes in the note.
    const shown = bot ? name.replace(/ \(bot\)$/, "") : name;
    return { seat, name: shown, username, note, ...(isMe ? {} : removal(username, name)) };
  }

  function computerRow({ seat, name, leaving }) {
    if (leaving) return { seat, name, note: "leaving" };
    return { seat, name, note: "by the chart", action: "Remove", run: () => play.send("remove_computer", { seat }) };
  }

  function tableRows() {
    const { places, people } = play.frame;
    const seated = people.filter(({ username }) => !barred?.includes(username)).map(personRow);
    // Once a round is settled, a computer player who was leaving has gone, though its cards still show.
    const computers = places.filter(({ computer, leaving, net }) => computer && !(leaving && net !== null));
    return [
      ...[...computers.map(computerRow), ...seated].sort((one, other) => one.seat - other.seat),
      ...(barred ?? []).map((name) => ({
        name,
        note: "removed",
        action: "Let back",
        run: () => play.send("let_back", { name }),
      })),
    ];
  }

  /** Those with a line in the chat and no seat. They may be long gone, so only the host has a use for them. */
  function speakerRows() {
    const { players, you } = play.frame;
    const known = [...players, ...(barred ?? [])];
    const names = you.is_host ? [...new Set(speakers())].filter((name) => !known.includes(name)) : [];
    return names.map((name) => ({ name, note: "has no seat", ...removal(name) }));
  }

  function draw({ name, note, action, run }) {
    const row = element("li", "");
    row.append(element("bdi", name), element("span", note, "muted"));
    if (action && play.frame.you.is_host) {
      const button = element("button", action, "small");
      button.setAttribute("aria-label", `${action} ${name}`);
      // The list closes up after a removal, so a second click would fall on the next name.
      button.addEventListener("click", ({ detail }) => detail < 2 && run());
      row.append(button);
    }
    return row;
  }

  function showList(list, rows) {
    const key = JSON.stringify([rows, play.frame.you.is_host]);
    if (key === listed.get(list)) return;
    listed.set(list, key);
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...rows.map(draw));
    if (hadFocus) list.focus();
  }

  function show() {
    const { you, places, people } = play.frame;
    const staying = places.filter(({ computer, leaving }) => computer && !leaving);
    byId("computers").hidden = !you.computers?.free.length;
    byId("want-company").hidden = byId("computers").hidden || people.length + staying.length > 1;
    byId("clear-computers").hidden = !you.is_host || staying.length < 2;
    showList(byId("people"), tableRows());
    showList(byId("speakers"), speakerRows());
  }

  function confirmRemoval(username, name) {
    unwanted = username;
    byId("removed").textContent = name;
    byId("removal-reason").value = "";
    dialog.showModal();
  }

  for (const button of all("button", dialog)) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      if (event.detail > 1) return;
      dialog.close();
      if (button.value) play.send("remove", { name: unwanted, reason: byId("removal-reason").value });
    });
  }
  for (const button of all("[data-send]")) {
    button.addEventListener("click", ({ detail }) => detail < 2 && play.send(button.dataset.send));
  }
  play.on("offline", () => {
    barred = null;
  });
  play.on("shown", ({ you }) => {
    // Another host may bar others, so the list is asked for each time that the role comes.
    if (!you.is_host) barred = null;
    else if (!barred && play.isOnline) {
      barred = [];
      play.send("barred");
    }
    show();
  });
  return {
    show,
    showBarred({ names }) {
      if (play.frame.you.is_host) barred = names;
      show();
    },
  };
}
