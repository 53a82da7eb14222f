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

/**
 * An empty value removes the key.
 * @param {StorageName} storage
 * @param {string} key
 * @param {string} value
 */
export function store(storage, key, value) {
  try {
    if (value) window[storage].setItem(`trekant-${key}`, value);
    else window[storage].removeItem(`trekant-${key}`);
  } catch {
    // Without storage, the value lasts as long as the page.
  }
}
