// The browser's own storage, which may be switched off.

export function recall(storage, key) {
  try {
    return window[storage].getItem(`trekant-${key}`);
  } catch {
    return null;
  }
}

export function store(storage, key, value) {
  try {
    if (value) window[storage].setItem(`trekant-${key}`, value);
    else window[storage].removeItem(`trekant-${key}`);
  } catch {
    // Then it lasts as long as the page.
  }
}
