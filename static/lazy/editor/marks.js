// Marks the numbers that can be dragged, and gives the names of counts the figure's colours.

import { syntaxTree } from "@codemirror/language";
import { Decoration, EditorView } from "@codemirror/view";
import { canStep } from "./step.js";

/**
 * @typedef {import("@codemirror/state").EditorState} EditorState
 * @typedef {{from: number, to: number, text: string}} Literal
 */

const TIP = "Drag sideways, or press Alt+↑ and Alt+↓";
const numberMark = Decoration.mark({ class: "cell-number", attributes: { title: TIP } });

/**
 * The numbers that touch a stretch of the code, each with its minus sign.
 * @param {EditorState} state
 * @returns {Literal[]}
 */
export function numbersIn(state, from = 0, to = state.doc.length) {
  /** @type {Literal[]} */
  const found = [];
  syntaxTree(state).iterate({
    from,
    to,
    enter({ name, from, to }) {
      if (name !== "Number" && name !== "UnaryExpression") return true;
      const text = state.sliceDoc(from, to);
      if (!canStep(text) || !/\d/.test(text)) return true;
      found.push({ from, to, text });
      return false;
    },
  });
  return found;
}

/** @param {import("../editor.js").Vocabulary["terms"]} terms */
export function marks(terms) {
  const termMarks = new Map(
    Object.entries(terms).map(([name, attributes]) => [name, Decoration.mark({ attributes })]),
  );
  return EditorView.outerDecorations.of(({ state }) => {
    const ranges = numbersIn(state).map(({ from, to }) => numberMark.range(from, to));
    syntaxTree(state).iterate({
      enter({ name, from, to }) {
        const mark = name === "VariableName" && termMarks.get(state.sliceDoc(from, to));
        if (mark) ranges.push(mark.range(from, to));
      },
    });
    return Decoration.set(ranges, true);
  });
}
