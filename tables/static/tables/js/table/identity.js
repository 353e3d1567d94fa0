/** Who the page is for. A guest may type a name, and another tab may sign up or log in. */

import { showRefusal } from "../dock.js";
import { all, byId } from "../page.js";

/** The reader among a frame's people, if seated. `you.seat` may be an extra box, or show another's hand. */
export function meIn({ you, places, people }) {
  const own = you.boxes?.includes(you.seat) ? places.find(({ seat }) => seat === you.seat).owner : you.seat;
  return people.find(({ seat }) => seat === own);
}

/** Returns the handlers of its messages. */
export function wireIdentity(play) {
  const { dataset } = byId("sitting");
  const field = byId("name");
  let isSaving = false;
  let calledHere = dataset.player;

  const ask = () => play.isOnline && play.send("me");
  function answer(text, isRefusal = false) {
    byId("name-answer").textContent = text;
    byId("name-answer").classList.toggle("loss", isRefusal);
    field.setAttribute("aria-invalid", isRefusal);
  }

  addEventListener("focus", ask);
  play.on("shown", (frame) => {
    const me = meIn(frame);
    if (me && me.username !== calledHere && !isSaving) ask();
  });
  field?.addEventListener("input", () => answer(""));
  field?.form.addEventListener("submit", (event) => {
    event.preventDefault();
    isSaving = true;
    play.send("name", { name: field.value }, () => {
      isSaving = false;
    });
  });

  return {
    welcome() {
      isSaving = false;
      ask();
    },
    me({ id, guest, username, name, typed_name }) {
      // The menu, the offers to sign up and the chat all depend on these two.
      if (String(id) !== dataset.playerId || guest !== "guest" in dataset) return location.reload();
      const isNew = username !== dataset.player;
      dataset.player = username;
      calledHere = name;
      for (const label of all(".account-nav .me bdi")) label.textContent = username;
      for (const link of all(".account-nav .me")) link.href = `/players/${encodeURIComponent(username)}/`;
      if (!field || !(isNew || isSaving)) return;
      Object.assign(field, { value: typed_name, placeholder: username });
      answer(`Everyone now sees you as ${typed_name}, a guest.`);
      isSaving = false;
    },
    refusal({ command, text }) {
      if (command !== "name") return;
      showRefusal("");
      answer(text, true);
    },
  };
}
