// Files by their paths: those in local storage, and those that the user has picked or dropped since the page loaded.

// Other sites on one host, such as GitHub Pages, share the storage.
const PREFIX = "nearmiss:";

let pickedFiles = new Map();
// A worker has no local storage, and reads this copy instead.
let copy;

function localKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export function allPaths() {
  return [...(copy?.keys() ?? localKeys().map((key) => key.slice(PREFIX.length))), ...pickedFiles.keys()];
}

export function stored(path) {
  try {
    return copy ? copy.get(path) : localStorage.getItem(PREFIX + path);
  } catch {
    return undefined;
  }
}

export function store(path, text) {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + path);
    else localStorage.setItem(PREFIX + path, text);
  } catch (error) {
    return error.name;
  }
}

// A file that is far too large to be read has a size but no bytes.
export function addPicked(name, size, bytes) {
  pickedFiles.set(`picked/${name}`, { size, bytes });
  return `picked/${name}`;
}

export const pickedSize = (path) => pickedFiles.get(path)?.size;

export const picked = (path) => pickedFiles.get(path)?.bytes;

// What a scenario could refer to.
export function filesForWorker() {
  const paths = allPaths().filter((path) => path.toLowerCase().endsWith(".toml"));
  const mapOf = (read) => new Map(paths.map((path) => [path, read(path)]).filter(([, file]) => file));
  return { copy: mapOf(stored), pickedFiles: mapOf((path) => pickedFiles.get(path)) };
}

export function useFiles(files) {
  ({ copy, pickedFiles } = files);
}
