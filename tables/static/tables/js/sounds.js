/** The table's sounds, made in the browser: cards and chips from filtered noise, and results from a few notes. */

import { prefers } from "./preferences.js";

let audio = null;

/** A burst of noise around one pitch. With `toHertz` the pitch slides, as a card does over cloth. */
function noise(at, { hertz, toHertz = hertz, sharpness, seconds, volume }) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.forEach((_, index) => {
    samples[index] = (Math.random() * 2 - 1) * volume * (1 - index / samples.length) ** 3;
  });
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: sharpness });
  filter.frequency.setValueAtTime(hertz, at).linearRampToValueAtTime(toHertz, at + seconds);
  source.connect(filter).connect(audio.destination);
  source.start(at);
}

/** Notes that ring and fade, one after another. */
function notes(at, pitches, { gap = 0.09, seconds = 0.35, volume = 0.1, type = "triangle" } = {}) {
  pitches.forEach((frequency, index) => {
    const start = at + index * gap;
    const tone = new OscillatorNode(audio, { type, frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.01);
    fade.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  });
}

function clicks(at, count, gap) {
  for (let chip = 0; chip < count; chip++) {
    noise(at + chip * gap, { hertz: 3600 + Math.random() * 900, sharpness: 9, seconds: 0.04, volume: 0.9 });
  }
}

// Only a gain rises in pitch, so that a loss is never heard as a win.
const SOUNDS = {
  card: (at) => noise(at, { hertz: 2600, toHertz: 1400, sharpness: 0.7, seconds: 0.12, volume: 0.25 }),
  flip: (at) => noise(at, { hertz: 800, toHertz: 2200, sharpness: 1.5, seconds: 0.07, volume: 0.45 }),
  shuffle(at) {
    for (let card = 0; card < 16; card++) {
      noise(at + card * 0.028, { hertz: 1500 + card * 60, sharpness: 1.2, seconds: 0.035, volume: 0.3 });
    }
  },
  chip: (at) => clicks(at, 1, 0),
  stake: (at) => clicks(at, 3, 0.05),
  paid: (at) => clicks(at, 6, 0.06),
  swept: (at) => noise(at, { hertz: 1000, toHertz: 400, sharpness: 2, seconds: 0.3, volume: 0.35 }),
  blackjack: (at) => notes(at, [523.25, 659.25, 783.99, 1046.5], { seconds: 0.55 }),
  win: (at) => notes(at, [587.33, 880], { gap: 0.11 }),
  push: (at) => notes(at, [440], { seconds: 0.25, volume: 0.08 }),
  loss: (at) => notes(at, [220, 174.61], { gap: 0.13, seconds: 0.28, volume: 0.12, type: "sine" }),
  notice: (at) => notes(at, [698.46, 698.46], { gap: 0.14, seconds: 0.2, type: "sine" }),
};

/** Play one of SOUNDS after so many seconds, if sounds are on. Nothing waits for it. */
export function playSound(name, delay = 0) {
  if (!prefers("sounds")) return;
  audio ??= new AudioContext();
  audio.resume();
  // A browser holds sounds back until the first tap, and would then play them all at once.
  if (audio.state === "running" || navigator.userActivation?.hasBeenActive !== false) {
    SOUNDS[name](audio.currentTime + delay);
  }
}

document.querySelector('[data-preference="sounds"]')?.addEventListener("change", () => playSound("stake"));
