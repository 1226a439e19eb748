// Where the buttons are in a window of 1280x720. The game draws them on a canvas, so they have no names to look for.

export const TITLE = { gallery: [281, 665] };
export const CAMPAIGN = { hardMonsters: [738, 674], fight: [1120, 675] };
export const GALLERY = { copyLink: [1109, 672], saveGif: [1211, 672] };
export const FIGHT = { menu: [1238, 20], endTurn: [1224, 693], save: [762, 351], download: [640, 397] };
export const EDITOR = { import: [283, 25], browse: [588, 146], confirm: [994, 601], save: [362, 25], link: [536, 25] };
export const LAB = {
  fewest: [36, 360], most: [181, 360], run: [134, 413], savePage: [1221, 666], balance: [195, 456], search: [454, 432],
};

// The middle of a square of `goat-track`, counted from 0.
export const square = (x, y) => [51 + 66.7 * x, 148 + 66.7 * y];
