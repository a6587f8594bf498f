// Pointing at a term, a cell of the matrix, a region or a case lights all that share a count with
// it. Each of them names its counts in `data-counts`, and `terms.css` does the lighting.

/** @param {EventTarget | null} target */
function lightFrom(target) {
  const source = target instanceof Element ? target.closest("[data-counts]") : null;
  document.documentElement.dataset.lit = source?.getAttribute("data-counts") ?? "";
}

export function mountLights() {
  // During a drag, the pointer is only passing.
  addEventListener("pointerover", ({ target, buttons, pointerType }) =>
    lightFrom(buttons && pointerType !== "touch" ? null : target),
  );
  addEventListener("focusin", ({ target }) => lightFrom(target));
  addEventListener("focusout", () => lightFrom(null));
  document.documentElement.addEventListener("mouseleave", () => lightFrom(null));
}
