// What this browser keeps for this server. Where storage is blocked or full, values last until
// the page closes, and play goes on.

// Two servers can share an origin under different paths, and must not share a key.
const PREFIX = `yukon${new URL(".", location.href).pathname}:`;

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * The value under a name. Null when there is none, or it is damaged.
 * @param {string} name
 * @returns {any}
 */
export function load(name) {
  return attempt(() => JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? ""));
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function save(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, text);
    return false;
  }
}

/** @param {string} name */
export function forget(name) {
  unsaved.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
}

/** The names that begin with `start`. @param {string} start */
export function namesUnder(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const saved = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...saved, ...unsaved.keys()])].filter((name) => name.startsWith(start));
}

/** Whether what is saved now will outlast the page. */
export function storageWorks() {
  const works = save("probe", true);
  forget("probe");
  return works && unsaved.size === 0;
}

/** @type {<T>(action: () => T) => T | null} */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
