// Brings a chart up to date by changing only what differs. The browser then lays out and paints
// only that, which matters where a thousand dots stand still behind a moving line.

/**
 * @param {Node} parent
 * @param {ChildNode[]} wanted Its children as they should be. Some may move into the page.
 */
export function patch(parent, wanted) {
  const present = [...parent.childNodes];
  for (const [place, next] of wanted.entries()) {
    const old = present[place];
    if (!old) parent.appendChild(next);
    else if (old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (!old.isEqualNode(next)) update(old, next);
  }
  for (const extra of present.slice(wanted.length)) extra.remove();
}

/** @type {(old: ChildNode, next: ChildNode) => void} */
function update(old, next) {
  if (!(old instanceof Element && next instanceof Element)) {
    old.nodeValue = next.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of next.getAttributeNames()) {
    const value = next.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, [...next.childNodes]);
}
