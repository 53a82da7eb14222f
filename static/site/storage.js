// The browser's own storage may be switched off, and then even naming it throws.

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/**
 * @param {StorageName} storage
 * @param {string} key
 */
export function recall(storage, key) {
  try {
    return window[storage].getItem(`trekant-${key}`);
  } catch {
    return null;
  }
}

/** @param {StorageName} storage */
export function keysOf(storage) {
  try {
    return Object.keys(window[storage]).flatMap((key) => key.match(/^trekant-(.*)/)?.[1] ?? []);
  } catch {
    return [];
  }
}

/**
 * Tells whether the value was stored. An empty one removes the key.
 * @param {StorageName} storage
 * @param {string} key
 * @param {string} value
 */
export function store(storage, key, value) {
  try {
    if (value) window[storage].setItem(`trekant-${key}`, value);
    else window[storage].removeItem(`trekant-${key}`);
    return true;
  } catch {
    return false;
  }
}
