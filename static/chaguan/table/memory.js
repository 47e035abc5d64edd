// What the browser remembers for the player. Where storage is barred, it lasts until the page is closed.

/** @param {() => Storage} storage even naming one can throw */
function memoryIn(storage) {
  /** @type {Map<string, any>} */
  const written = new Map();
  return {
    /** @template T @param {string} key @param {T} fallback @returns {T} */
    get(key, fallback) {
      if (written.has(key)) return written.get(key);
      try {
        return JSON.parse(storage().getItem(`chaguan.${key}`) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      written.set(key, value);
      try {
        storage().setItem(`chaguan.${key}`, JSON.stringify(value));
      } catch {
        // `written` has it.
      }
    },
  };
}

/** Kept for good. */
export const preferences = memoryIn(() => localStorage);

/** Kept across a reload of this tab. */
export const notes = memoryIn(() => sessionStorage);
