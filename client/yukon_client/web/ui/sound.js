// Quiet sounds, made on the spot, for those who turn them on.

import { preferences } from "./preferences.js";

/** Each is a row of pitches in hertz, and the seconds that each rings. */
const SOUNDS = {
  move: { notes: [220], ring: 0.06 },
  home: { notes: [660], ring: 0.16 },
  no: { notes: [140, 120], ring: 0.08 },
  tick: { notes: [440], ring: 0.12 },
  go: { notes: [880], ring: 0.3 },
  win: { notes: [523, 659, 784, 1047], ring: 0.35 },
};
const VOLUME = 0.08;
const NOTE_GAP = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!preferences().sound) return;
  const context = (audio ??= new AudioContext());
  // A browser keeps a page silent until it has been touched, and would play the backlog then.
  if (context.state !== "running") context.resume();
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { notes, ring } = SOUNDS[name];
  notes.forEach((frequency, i) => {
    const start = context.currentTime + i * NOTE_GAP;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const fade = new GainNode(context);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.0001, start + ring);
    tone.connect(fade).connect(context.destination);
    tone.start(start);
    tone.stop(start + ring);
  });
}
