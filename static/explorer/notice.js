// Says when Python is loading, working or has failed, and offers to try again.
import { all, assign, one, setText } from "../dom.js";
import { python } from "../python/bridge.js";

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @returns {() => void}
 */
export function mountNotice(explorer) {
  const { root } = explorer;
  const notice = one(root, ".python-notice");
  const [words, retry, usual, offline] = /** @type {HTMLElement[]} */ ([...notice.children]);
  const bar = /** @type {HTMLProgressElement} */ (one(root, ".progress"));
  const needing = /** @type {HTMLFieldSetElement[]} */ (all(root, "[data-needs-python]"));
  let status = { state: "idle", message: "" };

  function paint() {
    const { stale, behind, progress, asleep, overdue, expecting } = explorer.waiting;
    const failed = status.state === "failed";
    const trouble = failed ? status.message : explorer.trouble;
    const blocked = Object.keys(explorer.state.errors).length > 0;
    const dozing = asleep && stale && !expecting;
    const slow = overdue && !trouble && !blocked && !asleep;
    root.classList.toggle("outdated", overdue && behind);
    assign(bar, { hidden: !slow });
    if (progress === null) bar.removeAttribute("value");
    else bar.value = progress;

    const loading = slow && status.state === "loading";
    const onDisk =
      failed && location.protocol === "file:" && !document.getElementById("cutline-store");
    assign(notice, { hidden: !trouble && !loading && !dozing, role: trouble ? "alert" : null });
    const { prebuilt } = explorer.source;
    const still = prebuilt && !stale ? " You can still move the threshold." : "";
    usual.hidden = !(failed && prebuilt && stale);
    const failure = failed ? `Python could not start. ${trouble}${still}` : trouble;
    const wait = dozing
      ? "These settings need Python."
      : "Python is loading. The numbers will follow.";
    setText(words, notice.hidden ? "" : failure || wait);
    setText(retry, dozing ? "Start it" : "Try again");
    retry.hidden = !(trouble || dozing) || onDisk;
    offline.hidden = !onDisk;
    for (const fields of needing) assign(fields, { disabled: failed });
  }

  retry.addEventListener("click", () => {
    root.querySelector("input")?.focus({ preventScroll: true }); // The button is about to go.
    python.retry();
    explorer.recompute();
  });
  usual.addEventListener("click", () => {
    root.querySelector("input")?.focus({ preventScroll: true });
    explorer.useSource(explorer.source, explorer.source.settings);
  });
  // The explorer is still being put together, so the first status waits for its turn.
  queueMicrotask(() =>
    python.watch((next) => {
      const recovered = status.state === "failed" && next.state !== "failed";
      status = { state: next.state, message: next.message ?? "" };
      if (recovered) explorer.recompute();
      paint();
    }),
  );
  return paint;
}
