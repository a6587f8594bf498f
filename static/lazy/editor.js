// The code editor. It is a bundle of its own, so the explorer never waits for it.

import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  completeFromList,
  ifNotIn,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { marks } from "./editor/marks.js";
import { scrubbing } from "./editor/scrub.js";

/**
 * @typedef {object} Vocabulary
 * @property {Record<string, string>} names
 * @property {string[]} library
 * @property {string[]} members
 * @property {Record<string, Record<string, string>>} terms The attributes of each count's name.
 */
/** @typedef {ReturnType<typeof createEditor>} Editor */

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const markFault = StateEffect.define();
const faultStyle = Decoration.line({ class: "cell-fault-line" });

const faultLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, state }) {
    const effect = effects.find((each) => each.is(markFault));
    if (!effect) return docChanged ? Decoration.none : marks;
    return effect.value
      ? Decoration.set(faultStyle.range(state.doc.line(effect.value).from))
      : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Complete the names that a run provides. After a dot, complete that name's members.
 * @param {Vocabulary} vocabulary
 * @returns {import("@codemirror/autocomplete").CompletionSource}
 */
function completion({ names, library, members }) {
  const plain = completeFromList(
    Object.entries(names).map(([label, detail]) => ({ label, detail: detail || undefined })),
  );
  return (context) => {
    const member = context.matchBefore(/([A-Za-z_]\w*|[\])])\.\w*/);
    if (!member) return plain(context);
    const [owner = ""] = member.text.split(".");
    const options = (owner === "cutline" ? library : members).map((label) => ({ label }));
    return { from: member.from + owner.length + 1, options, validFor: /^\w*$/ };
  };
}

/**
 * Tab is left unbound, so that it moves on to the next control.
 * @param {HTMLElement} parent
 * @param {object} options
 * @param {string} options.code
 * @param {string} options.describedBy The ids of the elements that describe the text box.
 * @param {Vocabulary} options.vocabulary
 * @param {(code: string) => void} options.onEdit
 * @param {() => void} options.onRun
 */
export function createEditor(parent, { code, describedBy, vocabulary, onEdit, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    keymap.of([
      { key: "Mod-Enter", run },
      { key: "Ctrl-Enter", run },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    python(),
    pythonLanguage.data.of({
      autocomplete: ifNotIn(["Comment", "String"], completion(vocabulary)),
    }),
    // With nothing selected, Enter starts a new line.
    autocompletion({ icons: false, selectOnOpen: false }),
    syntaxHighlighting(classHighlighter),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    history(),
    lineNumbers(),
    faultLine,
    marks(vocabulary.terms),
    scrubbing(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({
      "aria-label": "Python code",
      "aria-describedby": describedBy,
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onEdit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent, doc: code, extensions });
  return {
    get code() {
      return view.state.doc.toString();
    },
    /** Replace the code, and forget every step before it. @param {string} doc */
    startAgain: (doc) => view.setState(EditorState.create({ doc, extensions })),
    /** Replace the code, as one step that Ctrl+Z takes back. @param {string} insert */
    show(insert) {
      if (view.state.toText(insert).eq(view.state.doc)) return;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    /** Change only what differs, and leave the caret and Ctrl+Z alone. @param {string} code */
    adjust(code) {
      const old = view.state.doc.toString();
      if (code === old) return;
      const shorter = Math.min(old.length, code.length);
      let [from, tail] = [0, 0];
      while (from < shorter && old[from] === code[from]) from++;
      while (from + tail < shorter && old.at(-1 - tail) === code.at(-1 - tail)) tail++;
      const changes = { from, to: old.length - tail, insert: code.slice(from, code.length - tail) };
      view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
    },
    /** @param {number | null} line */
    mark(line) {
      if (!line && !view.state.field(faultLine).size) return;
      view.dispatch({ effects: markFault.of(line && Math.min(line, view.state.doc.lines)) });
    },
    closeCompletion: () => closeCompletion(view),
    focus: () => view.focus(),
  };
}
