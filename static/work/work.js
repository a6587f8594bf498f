// This page's store of a learner's work, kept in step with other tabs and with Back and Forward.

import { thisCourse } from "./course.js";
import { Store } from "./store.js";

export const course = thisCourse();
export const work = new Store(() => localStorage, course, location.pathname.replace(/[^/]*$/, ""));

// A page that was frozen in the history has missed its `storage` events, so it looks again when it
// is shown. It also looks just before an edit, so that the edit starts from the newest work.
for (const type of ["storage", "pageshow", "visibilitychange", "pointerdown", "beforeinput"]) {
  addEventListener(type, () => work.refresh(), { capture: true });
}

// Work that could not be saved lives only in its page, where no change to storage can reach it.
const clearing = new BroadcastChannel(`cutline:${course.ids[0]}:clear`);
clearing.onmessage = () => work.forget();

/** Remove the learner's work from this browser, and from every page that shows it. */
export function clearEverywhere() {
  work.clear();
  clearing.postMessage(null);
}
