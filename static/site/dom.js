// These find and make elements. What they find is checked, so that a template that no longer suits
// its script fails at once and names the selector.

/** @typedef {HTMLElement | SVGElement} PageElement */

/**
 * @template {Element} [T=PageElement]
 * @param {unknown} element
 * @param {string} name
 * @param {new () => T} [kind]
 */
function checked(element, name, kind) {
  if (element instanceof (kind ?? Element)) return /** @type {T} */ (element);
  throw new TypeError(`${name} is missing, or is no ${(kind ?? Element).name}.`);
}

/**
 * Finds an element that must be there.
 * @template {Element} [T=PageElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {NoInfer<T>}
 */
export function find(root, selector, kind) {
  return checked(root.querySelector(selector), selector, kind);
}

/**
 * @template {Element} [T=PageElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {NoInfer<T> | null}
 */
export function findIfAny(root, selector, kind) {
  const element = root.querySelector(selector);
  return element && checked(element, selector, kind);
}

/**
 * @template {Element} [T=PageElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {NoInfer<T>[]}
 */
export function findAll(root, selector, kind) {
  return [...root.querySelectorAll(selector)].map((each) => checked(each, selector, kind));
}

/**
 * Finds the nearest match at or above an event's target.
 * @template {Element} [T=PageElement]
 * @param {EventTarget | null} target
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {NoInfer<T> | null}
 */
export function closest(target, selector, kind) {
  const element = target instanceof Element ? target.closest(selector) : null;
  return element && checked(element, selector, kind);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * @template {Node} T
 * @param {T} node
 */
export function copyOf(node) {
  return /** @type {T} */ (node.cloneNode(true));
}

/**
 * Leaves an unchanged text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives an attribute a value, or removes it for null.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/** @param {PageElement} element */
export function focusInPlace(element) {
  const [x, y] = [scrollX, scrollY];
  element.focus({ preventScroll: true });
  if (scrollX !== x || scrollY !== y) scrollTo(x, y); // Android ignores preventScroll.
}
