/** Quiet card and chip sounds, made from filtered noise. */

import { prefers } from "./preferences.js";

let audio = null;

function burst({ hertz, sharpness, seconds, volume, delay = 0 }) {
  if (!prefers("sounds")) return;
  audio ??= new AudioContext();
  audio.resume();
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.forEach((_, index) => {
    samples[index] = (Math.random() * 2 - 1) * volume * (1 - index / samples.length) ** 3;
  });
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: sharpness });
  source.connect(filter).connect(audio.destination);
  source.start(audio.currentTime + delay);
}

export function cardSound() {
  burst({ hertz: 1900, sharpness: 0.7, seconds: 0.11, volume: 0.2 });
}

export function chipSound(chips = 2) {
  for (let chip = 0; chip < chips; chip++) {
    const hertz = 3600 + Math.random() * 900;
    burst({ hertz, sharpness: 9, seconds: 0.04, volume: 0.7, delay: chip * 0.06 });
  }
}
