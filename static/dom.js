// Small helpers for finding elements and for writing to them only when something changed.

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T[]}
 */
export function all(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The element that the page's template is known to hold.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
export function one(root, selector) {
  return /** @type {T} */ (root.querySelector(selector));
}

/**
 * Writing the same text again would still end a selection, and wake a screen reader.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {...(Node | string)} children
 */
export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/**
 * Set only those properties that differ. Writing the same value again would still cost a layout,
 * and move a text box's caret.
 * @template {Element} T
 * @param {T} element
 * @param {Partial<T>} properties
 */
export function assign(element, properties) {
  for (const name in properties) {
    if (element[name] !== properties[name]) Object.assign(element, { [name]: properties[name] });
  }
}
