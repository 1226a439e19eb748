// Plays the sounds that the game synthesizes.

// An idle game should use no CPU, so the sound device is let go after this long.
const LONGEST_SILENCE_MS = 3000;

let context;
let silence;
const sounds = new Map();

function wakeFor(milliseconds) {
  context.resume();
  clearTimeout(silence);
  silence = setTimeout(() => context.suspend(), milliseconds + LONGEST_SILENCE_MS);
}

// A page may begin to make sound only in answer to a click or a key.
export function allowSound() {
  if (context || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  context = new AudioContext();
  wakeFor(0);
}

export const needsSound = (id) => context !== undefined && !sounds.has(id);

export function addSound(id, samples, rate) {
  const buffer = context.createBuffer(2, samples.length / 2, rate);
  for (const side of [0, 1]) buffer.copyToChannel(samples.filter((_, place) => place % 2 === side), side);
  sounds.set(id, { buffer, startedAt: -Infinity });
}

export function playSound(id, gain) {
  const sound = sounds.get(id);
  // Facts that land together would add up to one very loud sound.
  if (!sound || performance.now() - sound.startedAt < 50) return;
  sound.startedAt = performance.now();
  const source = new AudioBufferSourceNode(context, { buffer: sound.buffer });
  source.connect(new GainNode(context, { gain })).connect(context.destination);
  source.start();
  wakeFor(sound.buffer.duration * 1000);
}
