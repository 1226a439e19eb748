// The game sleeps until there is input. Whatever else has news for it calls `wake`.

export let wake = () => {};

export function onWake(callback) {
  wake = callback;
}
