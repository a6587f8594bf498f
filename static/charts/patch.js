// Brings a chart up to date by changing only what differs from its last drawing. The browser then
// lays out and paints only that, which matters where a thousand dots stand behind a moving line.

/** @typedef {import("./svg.js").Shape} Shape */

/** @type {(element: Element, old: Shape, next: Shape) => void} `old` is what it shows now. */
export function patch(element, old, next) {
  for (const name in old.attributes) {
    if (!(name in next.attributes)) element.removeAttribute(name);
  }
  for (const name in next.attributes) {
    const value = next.attributes[name];
    if (value !== old.attributes[name]) element.setAttribute(name, String(value));
  }
  if (old.children.length || next.children.length)
    patchChildren(element, old.children, next.children);
}

/**
 * @param {Node} parent
 * @param {(Shape | string)[]} before What its children show now.
 * @param {(Shape | string)[]} after
 */
function patchChildren(parent, before, after) {
  let node = parent.firstChild;
  for (const [place, next] of after.entries()) {
    const [old, present] = [before[place], node];
    node = node?.nextSibling ?? null;
    if (!present) parent.appendChild(created(next));
    else if (typeof old === "string" && typeof next === "string") {
      if (old !== next) present.nodeValue = next;
    } else if (typeof old === "string" || typeof next === "string" || old.name !== next.name) {
      present.replaceWith(created(next));
    } else patch(/** @type {Element} */ (present), old, next);
  }
  for (let extra = after.length; extra < before.length; extra++) parent.lastChild?.remove();
}

/** @type {(shape: Shape | string) => Node} */
function created(shape) {
  if (typeof shape === "string") return new Text(shape);
  const element = document.createElementNS("http://www.w3.org/2000/svg", shape.name);
  patch(element, { name: shape.name, attributes: {}, children: [] }, shape);
  return element;
}
