// One task's work in the store.

import { opened, taskKey, UNTOUCHED } from "./items.js";
import { work } from "./work.js";

/** @typedef {import("./items.js").Task} Task */

export class TaskWork {
  /** @param {string} id @param {Task["kind"]} kind */
  constructor(id, kind) {
    this.key = taskKey(id);
    this.kind = kind;
  }

  /** @returns {Task} */
  get now() {
    return /** @type {Task | undefined} */ (work.get(this.key)) ?? UNTOUCHED;
  }

  /** @param {Partial<Task>} change */
  change(change) {
    work.set(this.key, { ...this.now, ...change, kind: this.kind });
  }

  /**
   * Open the author's answer when the task is settled, and note when the learner opens it.
   * @param {HTMLDetailsElement} answer
   */
  follow(answer) {
    let wasSettled = false;
    const paint = () => {
      const { settled } = this.now;
      if (settled !== wasSettled) answer.open = settled; // In between, the learner may fold it.
      wasSettled = settled;
    };
    answer.addEventListener("toggle", () => {
      if (answer.open && !this.now.settled) this.change(opened(this.now));
    });
    work.subscribe(paint);
    paint();
  }
}
