/** Betting: the circles on the felt choose a spot, and the chips, Clear, ×2 and the bet field fill it. */

import { figure } from "./chips.js";
import { isEnabled, isTyping } from "./controls.js";
import { announce, showRefusal } from "./dock.js";
import { centreOf, slideIn } from "./flights.js";
import { boxName, Pads, SIDE_BET_NAMES } from "./pads.js";
import { all, byId } from "./page.js";
import { prefers } from "./preferences.js";
import { amountIn, MAIN, placedIn, Slip } from "./slip.js";
import { playSound } from "./sounds.js";

export class Betting {
  #play;
  #slip = new Slip();
  #felt = byId("felt");
  #field = byId("bet");
  #pads = new Pads(this.#felt, (press) => this.#pressCircle(press));
  // Until the player changes it, the slip follows their last bets.
  #isChanged = false;
  // The first chip on a newly offered amount takes its place, and later ones add to it.
  #built = new WeakMap();
  #sent = null;
  // The round that was on the felt while a bet lay placed, and the turn on which betting was last open.
  #placedDuring;
  #offeredOn = null;

  constructor(play) {
    this.#play = play;
    for (const chip of all("[data-chip]")) {
      const value = Number(chip.dataset.chip);
      this.#wire(chip, (amount) => (this.#built.get(this.#slip.box)?.has(this.#slip.chosen.key) ? amount : 0) + value);
    }
    this.#wire(byId("clear-bet"), () => 0);
    this.#wire(byId("double-bet"), (amount) => amount * 2 || play.frame.rules.min_bet);
    this.#field.addEventListener("input", () => {
      this.#build(this.#field.value);
      this.#changed();
    });
    addEventListener("keydown", (event) => this.#onKey(event));
    play.on("sending", (command) => this.#onSending(command));
    play.on("refused", (command) => {
      if (command === this.#sent) this.#sent = null;
    });
    play.on("dealing", () => this.#pads.hide());
    play.on("shown", (frame) => this.#follow(frame));
  }

  get #seats() {
    const { you } = this.#play.frame;
    return you.open_boxes ?? [you.seat];
  }

  get #sideKeys() {
    return this.#play.frame.you.side_bets ?? [];
  }

  get #isOpen() {
    return !this.#field.form.hidden && this.#play.frame.you.commands.includes("bet");
  }

  #follow(frame) {
    const { you, rules, round } = frame;
    const slip = this.#slip;
    const placed = you.commands.includes("take_back") ? placedIn(frame) : [];
    if (placed.length) {
      // A bet that is taken back returns to the slip, however it was placed.
      slip.fill(placed);
      [this.#isChanged, this.#sent, this.#placedDuring] = [false, null, round];
    } else if (this.#placedDuring !== undefined) {
      this.#isChanged = this.#placedDuring === round && you.commands.includes("bet");
      this.#placedDuring = undefined;
    } else if (this.#sent && you.turn !== this.#sent.turn) [this.#isChanged, this.#sent] = [false, null];

    const offered = this.#offeredOn === you.turn ? slip.boxes.length : 0;
    this.#offeredOn = you.commands.includes("bet") ? you.turn : null;
    if (this.#offeredOn === null) return this.#pads.hide();
    slip.follow(rules, you.balance, this.#seats.length);
    // A side bet that is no longer on offer could be neither seen nor taken off.
    if (!this.#sideKeys.length && slip.touchesSideBets) this.#isChanged = false;
    if (!this.#isChanged) slip.reset(you.default_boxes ?? [{ [MAIN]: you.default_bet }]);
    this.#show();
    if (offered > this.#seats.length) showRefusal(`A box was taken, so your bets now come to ${figure(slip.total)}.`);
  }

  #onSending(command) {
    if (["bet", "start_again", "typed"].includes(command.type)) this.#sent = command;
    if (command.type !== "bet") return;
    this.#slip.capSideBets();
    delete command.amount;
    Object.assign(command, this.#slip.fields);
  }

  #show() {
    const slip = this.#slip;
    if (this.#field.value !== slip.text) this.#field.value = slip.text;
    const { place, key } = slip.chosen;
    const names = [slip.boxes.length > 1 && boxName(slip, this.#seats, place), SIDE_BET_NAMES[key]];
    byId("chosen-spot").textContent = names.filter(Boolean).join("\n");
    byId("bet-total").textContent = slip.stakes.length > 1 ? `Total ${figure(slip.total)}` : "";
    if (this.#isOpen) this.#pads.show(slip, this.#seats, this.#sideKeys);
    else this.#pads.hide();
  }

  #changed(refusal = "") {
    this.#isChanged = true;
    this.#felt.classList.remove("paying");
    showRefusal(refusal);
    this.#show();
  }

  #build(text) {
    const { box, chosen } = this.#slip;
    this.#slip.set(text);
    this.#built.set(box, new Set(this.#built.get(box)).add(chosen.key));
  }

  /** Have a button of the rack change the chosen spot's amount to `next(amount)`, within the limits. */
  #wire(button, next) {
    button.addEventListener("click", ({ detail }) => {
      if (!isEnabled(button)) return;
      const slip = this.#slip;
      const wanted = next(amountIn(slip.text));
      const least = this.#play.frame.rules.min_bet;
      const isPlain = slip.boxes.length === 1 && slip.chosen.key === MAIN;
      const most = slip.most < least ? Number(isPlain) * least : slip.most;
      this.#build(Math.min(wanted, most));
      this.#changed(wanted > most && !isPlain ? this.#whyNoMore() : "");
      playSound(wanted ? "chip" : "swept");
      if (button.dataset.chip && wanted <= most) this.#slide(Number(button.dataset.chip), button);
      this.#tell();
      // After a click, Enter should deal. Someone on the keyboard is still choosing chips.
      if (detail) byId("deal").focus({ preventScroll: true });
    });
  }

  #whyNoMore() {
    const { box, chosen, text } = this.#slip;
    const isSide = chosen.key !== MAIN;
    if (isSide && amountIn(text) >= amountIn(box[MAIN])) return "A side bet can't be more than its box's bet.";
    return amountIn(text) === this.#play.frame.rules.max_bet ? "" : "You don't have enough for more.";
  }

  /** An empty circle is staked, a staked one is chosen, and the chosen one comes off. */
  #pressCircle({ place, key, isLeft, byTap }) {
    const slip = this.#slip;
    const isChosen = slip.chosen.place === place && slip.chosen.key === key;
    if (place >= slip.boxes.length) this.#addBox(isLeft && byTap, byTap && !isLeft);
    else if (!slip.amountAt(place, key)) this.#stake(place, key);
    else if (isChosen && (key !== MAIN || slip.boxes.length > 1)) this.#takeOff(place, key);
    else {
      slip.choose(place, key);
      this.#changed();
    }
    (byTap ? byId("deal") : this.#pads.circleAt(slip.chosen)).focus({ preventScroll: true });
  }

  /** A box goes where it was tapped, and the spare one stays on its own side. */
  #addBox(isFirst = false, keepsSpare = false) {
    const slip = this.#slip;
    if (slip.boxes.length >= this.#seats.length) return showRefusal("There is no other box that you may take.");
    if (!slip.addBox(isFirst)) return showRefusal("You don't have enough for another box.");
    this.#pads.spareIsLeft &&= keepsSpare;
    this.#staked();
  }

  /** Put the smallest bet on an empty spot. */
  #stake(place, key) {
    const slip = this.#slip;
    const least = this.#play.frame.rules.min_bet;
    slip.choose(place, key);
    if (slip.most < least) {
      const why = this.#whyNoMore();
      slip.choose(slip.chosen.place);
      return this.#changed(why);
    }
    slip.set(least);
    this.#built.get(slip.box)?.delete(key);
    this.#staked();
  }

  #staked() {
    this.#changed();
    playSound("chip");
    this.#slide(amountIn(this.#slip.text), this.#field, { replaces: true });
    this.#tell();
  }

  #takeOff(place, key) {
    const name = SIDE_BET_NAMES[key] ?? boxName(this.#slip, this.#seats, place);
    this.#slip.takeOff(place, key);
    this.#changed();
    playSound("swept");
    announce(`${name} is off. Total ${figure(this.#slip.total)}.`);
  }

  #slide(amount, from, options) {
    if (this.#isOpen) slideIn(this.#felt, amount, this.#pads.circleAt(this.#slip.chosen), centreOf(from), options);
  }

  #tell() {
    const [spot, total] = ["chosen-spot", "bet-total"].map((id) => byId(id).textContent.replace("\n", ", "));
    announce(`${spot || "Bet"}: ${figure(this.#slip.text)}.${total && ` ${total}.`}`);
  }

  /** X adds a box, Z takes the last one off, and each side bet's number switches it on the chosen box. */
  #onKey(event) {
    if (isTyping(event) || event.repeat || !prefers("letter-keys") || !this.#isOpen) return;
    const { boxes, chosen } = this.#slip;
    const letter = event.key.toLowerCase();
    const side = this.#sideKeys[Number(letter) - 1];
    if (letter === "x" && this.#play.frame.you.open_boxes) this.#addBox();
    else if (letter === "z" && boxes.length > 1) this.#takeOff(boxes.length - 1, MAIN);
    else if (side && this.#slip.amountAt(chosen.place, side)) this.#takeOff(chosen.place, side);
    else if (side) this.#stake(chosen.place, side);
  }
}
