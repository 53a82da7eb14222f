// These change the pad's page in place. No control is ever replaced, so none loses a finger or the
// focus when the server answers.
import { copyOf, find, findAll, findIfAny, make, setText } from "../site/dom.js";

/** @import { PageElement } from "../site/dom.js" */

/**
 * @param {Element} element
 * @param {boolean} isShown
 */
export const show = (element, isShown) => element.toggleAttribute("hidden", !isShown);

/**
 * Gives a list one row for each item. New rows come from the template that is named after the list.
 * @template T
 * @param {Element} list
 * @param {T[]} items
 * @param {(row: PageElement, item: T) => void} paintRow
 */
export function fill(list, items, paintRow) {
  const { content } = find(document, `#${list.id}-row`, HTMLTemplateElement);
  // A template can hold a part of a drawing only inside an <svg> of its own.
  const blank = find(content, list instanceof SVGElement ? "svg > *" : "*");
  while (list.children.length > items.length) list.lastElementChild?.remove();
  while (list.children.length < items.length) list.append(copyOf(blank));
  for (const [index, row] of findAll(list, ":scope > *").entries()) paintRow(row, items[index]);
}

/**
 * @param {Element} row
 * @param {{names: string[], portraits: string[]}} pad
 * @param {number | null} seat
 */
export function paintFace(row, { names, portraits }, seat) {
  const [face, name] = [find(row, ".face-of"), findIfAny(row, ".face-of + b")];
  const portrait = seat === null ? "" : portraits[seat];
  if (painted.get(face) !== portrait) face.innerHTML = portrait; // The server drew it.
  painted.set(face, portrait);
  if (name) setText(name, seat === null ? "" : names[seat]);
}

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * @param {Element} tile
 * @param {string} digits
 */
export function paintTile(tile, digits) {
  for (const [corner, numeral] of findAll(tile, "text").entries()) {
    setText(numeral, digits[corner] ?? "·");
    numeral.setAttribute("class", digits[corner] ? `n${digits[corner]}` : "blank");
  }
}

/**
 * Writes a sentence in which no name is translated, and no tile's name is broken.
 * @param {Element} element
 * @param {string} text
 * @param {string[]} names
 */
export function setSentence(element, text, names) {
  if (element.textContent === text) return;
  const longestFirst = [...names].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = text.split(new RegExp(`(\\d-\\d-\\d|${escaped.join("|")})(?![\\p{L}\\d])`, "u"));
  element.replaceChildren(
    ...parts.map((textContent, index) => {
      if (index % 2 === 0) return textContent;
      if (names.includes(textContent)) return make("bdi", { textContent, translate: false });
      return make("span", { textContent, className: "whole" });
    }),
  );
}
