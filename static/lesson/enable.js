/**
 * Switch on a button that was built disabled, since it does nothing without this script.
 * @param {Element} button
 * @param {() => void} action
 */
export function enable(button, action) {
  button.addEventListener("click", action);
  button.removeAttribute("disabled");
}
