// What a page does differently inside a frame of another page.

const CLAIM = "data-started-unasked";

/** Canvas listens for this message, and so does the host script in docs/embedding.md. */
export function reportHeight() {
  new ResizeObserver(() => {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    parent.postMessage(JSON.stringify({ subject: "lti.frameResize", height }), "*");
  }).observe(document.documentElement);
}

/**
 * Each frame needs a Python of its own, so its explorers sleep until someone uses it. If what it
 * must show was not prebuilt, it wakes at once, unless another frame of the page already has.
 * @param {import("./explorer/explorer.js").Explorer[]} explorers
 */
export async function wakeWhenUsed(explorers) {
  const wake = () => {
    for (const explorer of explorers) if (explorer.waiting.asleep) explorer.recompute();
  };
  // A wake on the press itself would move the "Start it" button from under the pointer.
  for (const event of ["click", "keydown", "input", "gotpointercapture"]) {
    document.addEventListener(event, wake, { capture: true });
  }
  await Promise.all(explorers.map((explorer) => explorer.stocked));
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
