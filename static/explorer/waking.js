// A page may hold many frames, and each would need a Python of its own. So they sleep until used.

const CLAIM = "data-started-unasked";

/**
 * Wake a frame's explorers when someone uses the frame. If what it must show was not prebuilt,
 * it wakes at once, unless another frame of the same page already has.
 * @param {import("./explorer.js").Explorer[]} explorers
 */
export function wakeWhenUsed(explorers) {
  const wake = () => {
    for (const explorer of explorers) if (explorer.waiting.asleep) explorer.recompute();
  };
  // A wake on the press itself would move the "Start it" button from under the pointer.
  for (const event of ["click", "keydown", "input", "gotpointercapture"]) {
    document.addEventListener(event, wake, { capture: true });
  }
  const frames = Array.from({ length: parent.length }, (_, k) => parent[k]);
  if (explorers.some((explorer) => explorer.waiting.stale) && !frames.some(hasClaim)) {
    document.documentElement.toggleAttribute(CLAIM);
    wake();
  }
}

/** @param {Window} frame */
function hasClaim(frame) {
  try {
    return frame.document.documentElement.hasAttribute(CLAIM);
  } catch {
    return false; // It belongs to another site.
  }
}
