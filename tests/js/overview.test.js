import assert from "node:assert/strict";
import { test } from "node:test";
import { asText, csv } from "../../static/overview/csv.js";
import { resultOf } from "../../static/overview/result.js";
import { roster } from "../../static/overview/roster.js";
import { cautions, finding, source } from "../../static/overview/sentences.js";
import { busiest, hardTasks, tally } from "../../static/overview/tally.js";
import { UNTOUCHED } from "../../static/work/items.js";

const answer = (label, right, span = null, feedback = "") => ({
  label,
  words: label,
  right,
  span,
  feedback,
});
const task = (number, kind, more) => ({
  ...{ id: `one--${kind}`, number, kind, marked: true, predict: false, unit: "", answers: [] },
  ...more,
});
const CHOICE = task(1, "choice", { answers: [answer("Up", false), answer("Down", true)] });
const NUMBER = task(2, "number", {
  answers: [answer("76", true, [75.5, 76.5]), answer("530", false, [529.5, 530.5], "A week.")],
});
const TEXT = task(3, "text", { marked: false });
const CODE = task(4, "code");
const LESSON = { name: "one", title: "One", tasks: [CHOICE, NUMBER, TEXT, CODE] };
const MIGRATED = { tries: null, revealed: null };

/** Checked answers, in order. */
const gave = (right, ...answers) => ({
  ...{ first: answers[0], answer: answers.at(-1), tries: answers.length },
  ...{ checked: true, right },
});

function file(learner, name, tasks = {}, saved = 1) {
  const items = Object.entries(tasks).map(([id, work]) => [
    `task:one--${id}`,
    { ...UNTOUCHED, ...work },
  ]);
  return { learner, name, saved, fileName: `${learner}-${saved}.json`, items: new Map(items) };
}

for (const [title, spec, work, expected] of [
  ["untouched", NUMBER, {}, ["none", false, null]],
  ["typed, and not checked", NUMBER, { answer: "76" }, ["begun", false, null]],
  ["right at once", NUMBER, gave(true, "76"), ["right", true, false]],
  ["right, then curious", CHOICE, gave(false, "Down", "Up"), ["right", true, false]],
  ["right in the end", NUMBER, gave(true, "530", "76"), ["later", true, true]],
  ["still wrong", NUMBER, gave(false, "1"), ["wrong", true, true]],
  ["right by a corrected key", NUMBER, gave(false, "76"), ["right", true, false]],
  ["only opened", NUMBER, { revealed: true, settled: true }, ["opened", false, true]],
  ["opened, then copied", NUMBER, { ...gave(true, "76"), revealed: true }, ["opened", true, true]],
  [
    "a reworded label",
    CHOICE,
    { ...gave(true, "Lower"), choices: ["Up", "Lower"] },
    ["right", true, false],
  ],
  ["a sentence, then the model", TEXT, { answer: "So.", revealed: true }, ["written", true, null]],
  ["a blank sentence", TEXT, { answer: " \n" }, ["none", false, null]],
  ["the starter, run", CODE, { ...gave(false, "x"), answer: null }, ["begun", false, null]],
  ["code that fails", CODE, gave(false, "x"), ["wrong", true, true]],
  ["code that passes in the end", CODE, gave(true, "x", "y"), ["right", true, false]],
  ["work of another kind", NUMBER, { kind: "code", answer: "76" }, ["none", false, null]],
  ["migrated, right", NUMBER, { ...MIGRATED, answer: "76", checked: true }, ["solved", true, null]],
  ["migrated, wrong", NUMBER, { ...MIGRATED, answer: "7", checked: true }, ["wrong", true, null]],
  ["migrated code", CODE, { ...MIGRATED, answer: "x" }, ["unknown", true, null]],
  ["migrated, settled", NUMBER, { ...MIGRATED, settled: true }, ["unknown", false, null]],
]) {
  test(`outcome, answered and trouble: ${title}`, () => {
    const { outcome, answered, trouble } = resultOf(file("a", "", { [spec.kind]: work }), spec);
    assert.deepEqual([outcome, answered, trouble], expected);
  });
}

function* orders(items) {
  if (!items.length) yield [];
  for (const [place, item] of items.entries()) {
    for (const rest of orders(items.filter((_, k) => k !== place))) yield [item, ...rest];
  }
}

test("the newest file wins in every order, and a copy is not an older file", () => {
  const newest = file("a", "Ana", { text: { answer: "new" } }, 3);
  const twin = file("a", "Ana", { text: { answer: "same instant" } }, 3);
  const files = [file("a", "", {}, 1), newest, { ...newest }, twin, file("b", "Bo")];
  for (const order of orders(files)) {
    const learners = roster(order);
    assert.deepEqual(learners, roster(files));
    assert.deepEqual(
      learners.map(({ label, saved }) => [label, saved]),
      [
        ["Ana", 3],
        ["Bo", 1],
      ],
    );
    assert.match(source(learners), /leaving out 2 older files.*self-reported/);
  }
});

test("namesakes and the nameless are told apart", () => {
  const files = [
    file("cccccc1", " "),
    file("cccccc2", ""),
    file("bbbbbbb", "ana "),
    file("aaaaaaa", "Ana"),
    file("d", "Zoë"),
  ];
  assert.deepEqual(
    roster(files).map(({ label }) => label),
    ["Ana (aaaaaa)", "ana (bbbbbb)", "Zoë", "No name (cccccc1)", "No name (cccccc2)"],
  );
});

test("a file that is replaced by one with another name is named", () => {
  const [said] = cautions(roster([file("a", "Ana", {}, 1), file("a", "Bo", {}, 2)]), [LESSON]);
  assert.match(said, /a-1\.json.*“Ana”.*older file of Bo/);
});

const CLASS = roster([
  file("a", "A", {
    choice: gave(true, "Down"),
    number: gave(true, "530", "76"),
    text: { answer: "So." },
    code: gave(true, "x"),
  }),
  file("b", "B", { choice: gave(false, "Up"), number: gave(false, "530.0") }),
  file("c", "C", { number: gave(false, "1,200") }),
  file("d", "D", { number: gave(true, "76"), gone: { answer: "kept" } }),
  file("e", "E", { number: { ...MIGRATED, answer: "530", checked: true } }),
]);

test("wrong first answers are grouped by value, and unknown ones are counted apart", () => {
  const [{ task, trouble, known, unknown, slips }] = hardTasks(tally(LESSON, CLASS));
  assert.deepEqual([task.number, trouble, known, unknown], [2, 3, 4, 1]);
  assert.deepEqual(slips, [
    { words: "530", feedback: "A week.", count: 2 },
    { words: "1200", feedback: "", count: 1 },
  ]);
});

test("the finding names the hardest task, a tie, and never a prediction", () => {
  const said = (tasks, learners = CLASS) => finding(tally({ ...LESSON, tasks }, learners));
  assert.equal(
    said(LESSON.tasks),
    "1 of 5 learners answered all 4 tasks, and task 2 was the hardest: 3 of 4 had trouble.",
  );
  assert.match(said([CHOICE, { ...NUMBER, predict: true }]), /task 1 was the hardest: 1 of 2/);
  assert.match(said(LESSON.tasks, [CLASS[1]]), /^No learner has .* tasks 1 and 2 were the hardest/);
  assert.equal(said([TEXT]), "1 of 5 learners answered the task.");
  assert.equal(said([]), "No file has any work on this lesson.");
});

test("the lesson on show is the one that most have begun", () => {
  assert.equal(busiest([{ begun: 2 }, { begun: 5 }, { begun: 5 }, { begun: 1 }]), 2);
  assert.equal(busiest([{ begun: 0 }, { begun: 0 }]), 0);
});

test("the CSV says unknown, and keeps work that the course no longer has", () => {
  const text = csv([tally(LESSON, CLASS)]);
  assert.ok(text.startsWith('\uFEFF"Learner",'));
  assert.ok(text.includes(`"One",2,"Wrong","'530","unknown","unknown","unknown"\r\n`));
  assert.ok(text.includes(`"task:one--gone","No longer in the course","kept"`));
  assert.match(cautions(CLASS, [LESSON])[0], /^1 learner worked on tasks/);
});

test("text that a spreadsheet would compute or convert stays text", () => {
  const risky = [
    "=1+1",
    "+1",
    "-1",
    "@A1",
    "\t=1",
    " =1",
    "\n=1",
    "\u200b=1",
    "＝1",
    '"=1',
    "0.50",
    "1/2",
    "TRUE",
    "March 3",
  ];
  for (const text of risky) assert.equal(asText(text)[0], "'", text);
  for (const text of ["", "Zoë", "閾値", "a = b - c", "Maybe so", 'Say "no",\nthen go'])
    assert.equal(asText(text), text);
  assert.equal(asText('a;=1\n+2;"@3'), `a;'=1\n'+2;'"@3`);
});
