// Changes a number in the code by dragging it sideways, or with Alt and the arrow keys.

import { isolateHistory } from "@codemirror/commands";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { numbersIn } from "./marks.js";
import { stepped } from "./step.js";

const SLACK = 4; // Pixels that a click may move before it is a drag.
const PITCH = 6; // Pixels for each step.
const LEAP = 10; // Steps at a time, with Shift.

/**
 * With no number at the caret, the key keeps its usual meaning.
 * @param {number} steps
 * @returns {import("@codemirror/view").Command}
 */
const stepAtCaret = (steps) => (view) => {
  const { head } = view.state.selection.main;
  const [number] = numbersIn(view.state, head, head);
  if (!number) return false;
  const { from, to, text } = number;
  const insert = stepped(text, steps);
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    effects: EditorView.announce.of(insert),
  });
  return true;
};

/**
 * Follow a press on a number until it ends. One that does not move is a click.
 * @param {EditorView} view
 * @param {PointerEvent} press
 * @param {import("./marks.js").Literal} number
 * @param {() => void} onEnd
 */
function follow(view, press, { from, text }, onEnd) {
  const listening = new AbortController();
  let [doc, shown, steps, lastX] = [view.state.doc, text, 0, press.clientX];
  let isDrag = false;

  /** @param {PointerEvent} event */
  function move({ clientX, shiftKey }) {
    if (!isDrag && Math.abs(clientX - press.clientX) < SLACK) return;
    if (view.state.doc !== doc) return end(); // Other code has taken its place.
    if (!isDrag) {
      isDrag = true;
      view.dom.setPointerCapture(press.pointerId); // The number's own element will be replaced.
      view.dom.classList.add("scrubbing");
      // A caret after the number would move at every step, and each move costs a layout.
      view.dispatch({ selection: { anchor: from }, annotations: isolateHistory.of("full") });
    }
    steps += ((clientX - lastX) / PITCH) * (shiftKey ? LEAP : 1);
    lastX = clientX;
    const insert = stepped(text, Math.round(steps));
    if (insert === shown) return;
    view.dispatch({ changes: { from, to: from + shown.length, insert } });
    [doc, shown] = [view.state.doc, insert];
  }

  /** A finger's tap needs no help, and its drag must not call up the keyboard. */
  function release() {
    end();
    if (press.pointerType !== "mouse" || view.state.doc !== doc) return;
    const clicked = view.posAtCoords({ x: press.clientX, y: press.clientY }, false);
    if (isDrag || view.state.selection.main.empty) {
      view.dispatch({ selection: { anchor: isDrag ? from + shown.length : clicked } });
    }
    view.focus();
  }

  function end() {
    listening.abort();
    view.dom.classList.remove("scrubbing");
    onEnd();
  }

  /** @type {["pointermove" | "pointerup" | "pointercancel", (event: PointerEvent) => void][]} */
  const handlers = [
    ["pointermove", move],
    ["pointerup", release],
    ["pointercancel", end],
  ];
  for (const [type, handle] of handlers) {
    addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), {
      signal: listening.signal,
    });
  }
}

export function scrubbing() {
  let isPressed = false;
  return [
    Prec.high(
      keymap.of([
        { key: "Alt-ArrowUp", run: stepAtCaret(1), shift: stepAtCaret(LEAP) },
        { key: "Alt-ArrowDown", run: stepAtCaret(-1), shift: stepAtCaret(-LEAP) },
      ]),
    ),
    EditorView.domEventHandlers({
      pointerdown(event, view) {
        const mark = /** @type {Element} */ (event.target).closest(".cell-number");
        // Shift and a click extend the selection, as anywhere else.
        if (!mark || event.button || event.shiftKey || isPressed) return;
        const start = view.posAtDOM(mark);
        const [number] = numbersIn(view.state, start + 1, start + 1);
        if (!number) return;
        isPressed = true;
        follow(view, event, number, () => {
          isPressed = false;
        });
      },
      // A double click still selects the number. A single press must not start a selection.
      mousedown({ detail }, view) {
        if (!isPressed || detail > 1) return false;
        view.dispatch({ selection: { anchor: view.state.selection.main.head } });
        return true;
      },
    }),
  ];
}
