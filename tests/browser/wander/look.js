// All that the model asks of a page, in one call. It is null until the page has loaded.
() => {
  if (document.readyState !== "complete" || !document.querySelector(".explorer")) return null;
  // A lesson comes to life in turns, after it has loaded.
  if (document.querySelector("body:has(.step) .my-work[hidden]")) return null;
  if (!window.wander) {
    window.wander = { id: String(Math.random()), moves: 0, restored: 0 };
    addEventListener("popstate", () => window.wander.moves++);
    addEventListener("pageshow", ({ persisted }) => persisted && window.wander.restored++);
  }
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = (selector) => all(selector).filter((each) => each.getClientRects().length);
  const words = (selector) =>
    shown(selector)
      .map((each) => each.textContent)
      .join(" ");
  const value = (selector) => document.querySelector(selector)?.value ?? "";
  // The headline starts at the top of the explorer, and follows the reader down the page.
  const top = (each) => each.getBoundingClientRect().top;
  const isByHeadline = (line) =>
    all(".explorer, .finding").some((each) => Math.abs(top(line) - top(each)) < 200);
  const fields = shown("input, textarea").map((each) => each.value);
  return {
    ...window.wander,
    address: location.href,
    storage: JSON.stringify(Object.entries(localStorage)),
    everything: [words("main, .my-work"), ...fields].join(" ").match(/w\d+w/g)?.join() ?? "",
    headline: words(".finding"),
    lines: shown(".notice")
      .filter(isByHeadline)
      .concat(shown(".own-cost")) // This one stands by the total.
      .map((line) => line.textContent)
      .join(" "),
    price: value("[data-setting=fn_cost]"),
    code: all(".cell-code .cm-line, .cell-code pre code")
      .map((line) => line.textContent)
      .join("\n"),
    output: words(".cell-output"),
    busy: document.querySelector(".cell-output").ariaBusy === "true",
    has: {
      cell: shown(".cell").length > 0,
      price: shown("[data-setting=fn_cost]").length > 0,
      undo: shown("[data-part=undo]").length > 0,
      myWork: shown(".my-work").length > 0,
    },
    question: words(".my-work dialog[open] h2"),
    said: words(".my-work [data-part=said]"),
    pieces: {
      name: value(".my-work [data-part=name]"),
      notes: value("[data-part=notes]"),
      choice: value("#express--choice :checked"),
      number: value("#express--number input"),
      text: value("#express--text textarea"),
    },
    feedback: {
      choice: words("#express--choice .task-feedback strong"),
      number: words("#express--number .task-feedback strong"),
    },
  };
};
