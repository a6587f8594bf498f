// A learner's saved work. It stays in this browser, and each site's folder has its own.

const VERSION = 1;
const PREFIX = `cutline:${location.pathname.replace(/[^/]*$/, "")}:`;

/** False when the browser refuses to store work. It turns false if the store fills up. */
export let canSave = true;

/**
 * Browsers throw on any use of a store that is blocked or full.
 * @template T
 * @param {(store: Storage) => T} use
 * @returns {T | undefined}
 */
function guarded(use) {
  try {
    return use(localStorage);
  } catch {
    canSave = false;
    return undefined;
  }
}

/**
 * What was saved under a key, or undefined if nothing readable was.
 * @param {string} key
 * @returns {any}
 */
export function load(key) {
  const text = guarded((store) => store.getItem(PREFIX + key));
  try {
    const saved = JSON.parse(text ?? "{}");
    return saved.version === VERSION ? saved.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Save plain data under a key. Saving undefined removes the key.
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  guarded((store) =>
    value === undefined
      ? store.removeItem(PREFIX + key)
      : store.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value })),
  );
}

/** Remove all of this site's saved work, and nothing that belongs to another. */
export function clearAll() {
  guarded((store) => {
    for (const key of Object.keys(store)) if (key.startsWith(PREFIX)) store.removeItem(key);
  });
}

save("probe", true);
save("probe", undefined);
