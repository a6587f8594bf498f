// Brings a long lesson to life in short tasks, so that it can be read and dragged meanwhile.
import { all } from "../dom.js";
import { nextTask } from "../next-task.js";

const USES = ["pointerdown", "focusin", "keydown", "input", "click", "beforeprint"];

/**
 * A reader who reaches for a part before its turn, or prints, gets all the rest at once.
 * @param {Iterable<HTMLElement | undefined>} parts Mounts one at a time, and gives those that work.
 */
export async function mountInTurns(parts) {
  /** @type {HTMLElement[]} */
  const working = [];
  function* allTurns() {
    yield; // The script itself has just taken a turn.
    yield* layOut(all(document, ".step:has(.explorer)").slice(0, 1));
    for (const part of parts) {
      if (part) working.push(part);
      yield;
    }
    yield* layOut(all(document, ".step"));
  }
  const turns = allTurns();
  const listening = new AbortController();
  /** @param {Event} event */
  function hurry(event) {
    if (working.some((part) => event.composedPath().includes(part))) return;
    listening.abort();
    Array.from(turns);
  }
  for (const type of USES) {
    addEventListener(type, hurry, { capture: true, signal: listening.signal });
  }
  while (!turns.next().done) await nextTask();
  listening.abort();
}

/** One at a time, or the next frame would do many together. @param {HTMLElement[]} steps */
function* layOut(steps) {
  for (const step of steps) {
    step.classList.add("laid-out");
    step.getBoundingClientRect();
    yield;
  }
}
