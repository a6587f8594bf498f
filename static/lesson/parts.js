/**
 * The element that a template promises.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
export function find(root, selector) {
  return /** @type {T} */ (root.querySelector(selector));
}

/**
 * Switch on a button that was built disabled, since it does nothing without this script.
 * @param {Element} button
 * @param {() => void} action
 */
export function enable(button, action) {
  button.addEventListener("click", action);
  button.removeAttribute("disabled");
}
