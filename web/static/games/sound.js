/** The table's sounds, made here rather than downloaded. */

/** @typedef {"move" | "deal" | "run" | "win" | "end"} Sound */

/** @type {Record<Sound, { hertz: number[], apart: number, lasts: number }>} Times in seconds. */
const SOUNDS = {
  move: { hertz: [196], apart: 0, lasts: 0.07 },
  deal: { hertz: [220, 233, 247, 262], apart: 0.045, lasts: 0.05 },
  run: { hertz: [392, 494, 587, 784], apart: 0.07, lasts: 0.3 },
  win: { hertz: [523, 659, 784, 1047, 784, 1047, 1319], apart: 0.12, lasts: 0.5 },
  end: { hertz: [392, 294], apart: 0.16, lasts: 0.4 },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {Sound} name */
export function playSound(name) {
  audio ??= new AudioContext();
  audio.resume();
  const { hertz, apart, lasts } = SOUNDS[name];
  for (const [order, frequency] of hertz.entries()) {
    const start = audio.currentTime + order * apart;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.22, start).exponentialRampToValueAtTime(0.001, start + lasts);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + lasts);
  }
}
