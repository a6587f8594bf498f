// Brings a reader back to their place after a reload. The browser would go by pixels from the top,
// but steps have only a guessed height at first, and saved answers open later.
import { all } from "../dom.js";

const PAUSE = 150; // Milliseconds. Safari limits how often the history may be written.

/** @param {Promise<void>} mounted Ends when every step has its real height. */
export async function keepPlace(mounted) {
  const steps = all(document, ".step");
  /** @type {{id: string, top: number} | undefined} */
  let place = history.state?.place;
  function goBack() {
    const step = steps.find(({ id }) => id === place?.id);
    if (step && place) scrollBy(0, step.getBoundingClientRect().top - place.top);
  }
  function note() {
    const step = steps.findLast((each) => each.getBoundingClientRect().top <= 0);
    const here = step && { id: step.id, top: step.getBoundingClientRect().top };
    history.replaceState({ place: here }, "");
  }

  let timer = 0;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = window.setTimeout(note, PAUSE);
  });
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (place = undefined), { once: true, capture: true });
  }
  goBack();
  await mounted;
  goBack();
}
