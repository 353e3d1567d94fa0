/** Who is at the table, and the host's tools: removing people, letting them back, and computer players. */

import { all, byId, element } from "../page.js";
import { speakers } from "./chat.js";

export function wirePlayers(play) {
  const list = byId("people");
  const dialog = byId("removal");
  let barred = null;
  let listed = "";

  function rows() {
    const { places, players, you } = play.frame;
    const me = byId("sitting").dataset.player;
    const person = (name, note) => ({ name, note, action: name !== me && "Remove", run: () => confirmRemoval(name) });
    const seated = places.filter(({ name, computer }) => computer || players.includes(name));
    const others = you.is_host ? (barred ?? []) : [];
    return [
      ...seated
        .filter(({ name }) => !others.includes(name))
        .map(({ name, seat, computer, guest }) =>
          computer
            ? { name, note: "by the chart", action: "Remove", run: () => play.send("remove_computer", { seat }) }
            : person(name, [seat === you.seat && "you", guest && "guest"].filter(Boolean).join(", ")),
        ),
      ...[...new Set(speakers())]
        .filter((name) => !players.includes(name) && !others.includes(name))
        .map((name) => person(name, "in the chat")),
      ...others.map((name) => ({
        name,
        note: "removed",
        action: "Let back",
        run: () => play.send("let_back", { name }),
      })),
    ];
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

  function show() {
    const { you } = play.frame;
    byId("computers").hidden = !you.computers?.free.length;
    byId("want-company").hidden = byId("computers").hidden || play.frame.places.length > 1;
    byId("clear-computers").hidden = !you.is_host || play.frame.places.filter(({ computer }) => computer).length < 2;
    const now = rows();
    const key = JSON.stringify([now, you.is_host]);
    if (key === listed) return;
    listed = key;
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...now.map(draw));
    if (hadFocus) list.focus();
  }

  function confirmRemoval(name) {
    byId("removed").textContent = name;
    byId("removal-reason").value = "";
    dialog.showModal();
  }

  for (const button of all("button", dialog)) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      if (event.detail > 1) return;
      dialog.close();
      if (button.value)
        play.send("remove", { name: byId("removed").textContent, reason: byId("removal-reason").value });
    });
  }
  for (const button of all("[data-send]")) {
    button.addEventListener("click", ({ detail }) => detail < 2 && play.send(button.dataset.send));
  }
  play.on("shown", show);
  play.on("offline", () => {
    barred = null;
  });
  play.on("shown", ({ you }) => {
    if (barred || !you.is_host || !play.isOnline || !you.computers) return;
    barred = [];
    play.send("barred");
  });
  return {
    show,
    showBarred({ names }) {
      barred = names;
      show();
    },
  };
}
