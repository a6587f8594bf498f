// The store of a learner's work, its file, and how an answer finds a reworded choice.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { labelNow } from "../../static/lesson/judge.js";
import { parseNumber } from "../../static/lesson/number.js";
import { roster } from "../../static/overview/roster.js";
import { readWork, writeWork } from "../../static/work/file.js";
import { UNTOUCHED } from "../../static/work/items.js";
import { planLoading } from "../../static/work/loading.js";
import { Store } from "../../static/work/store.js";

const COURSE = { ids: ["course"], title: "Course", lessons: ["which-mistake"] };
const NOTES = "notes:which-mistake";

/** Like a browser's, its keys are its own properties. `log` hears each write. */
function storage(entries = {}, log = []) {
  const methods = {
    getItem: (name) => made[name] ?? null,
    setItem(name, text) {
      if (methods.full) throw new Error("Full");
      made[name] = text;
      log.push([name, text]);
    },
    removeItem(name) {
      delete made[name];
      log.push([name]);
    },
  };
  const made = Object.assign(Object.create(methods), entries);
  return made;
}

const open = (shared, course = COURSE) => new Store(() => shared, course, "/");
const code = (answer) => ({ ...UNTOUCHED, kind: "code", answer });

test("a change writes only the item that changed", () => {
  const log = [];
  const store = open(storage({}, log));
  store.set("task:a", code("1"));
  store.set(NOTES, { text: "one" });
  log.length = 0;
  store.set(NOTES, { text: "two" });
  assert.deepEqual(
    log.map(([name]) => name.includes(NOTES)),
    [true, true],
  );
});

test("when two tabs change one item without hearing of each other, both edits survive", () => {
  const shared = storage();
  const one = open(shared);
  one.set(NOTES, { text: "Shared line" });
  const two = open(shared);
  one.set(NOTES, { text: "Shared line\nfrom one" });
  two.set(NOTES, { text: "Shared line\nfrom two" });
  one.set("task:a", code("x = 1"));
  two.set("task:a", code("x = 2"));
  for (const store of [one, two, open(shared)]) {
    store.refresh();
    assert.deepEqual(store.text(NOTES).split("\n").sort(), ["Shared line", "from one", "from two"]);
    const { answer, earlier, clashed } = store.get("task:a");
    assert.deepEqual([[answer, ...earlier].sort(), clashed], [["x = 1", "x = 2"], true]);
  }
});

test("a tab that has heard only half of a change shows just the new version", () => {
  const log = [];
  const store = open(storage({}, log));
  store.set(NOTES, { text: "old" });
  store.set(NOTES, { text: "new" });
  const writes = Object.fromEntries(log.filter(([, text]) => text));
  assert.equal(open(storage(writes)).text(NOTES), "new");
});

test("work that did not fit is kept in the page, and saved once there is room", () => {
  const shared = storage();
  const store = open(shared);
  store.set(NOTES, { text: "saved" });
  Object.getPrototypeOf(shared).full = true;
  store.set(NOTES, { text: "too much" });
  store.refresh();
  assert.deepEqual([store.text(NOTES), store.isSaved(NOTES)], ["too much", false]);
  assert.equal(open(shared).text(NOTES), "saved");
  Object.getPrototypeOf(shared).full = false;
  store.set("task:a", code("1"));
  assert.deepEqual([open(shared).text(NOTES), store.isSaved(NOTES)], ["too much", true]);
});

test("a page that missed Clear finds out, even if a new learner has begun", () => {
  const shared = storage();
  const frozen = open(shared);
  frozen.set(NOTES, { text: "first learner" });
  const news = [];
  frozen.subscribe((each) => news.push(each));
  const other = open(shared);
  other.clear();
  other.set("task:a", code("second learner"));
  frozen.refresh();
  assert.deepEqual([news, frozen.text(NOTES), frozen.learner], [["cleared"], "", other.learner]);
});

test("of version 1 work in one folder, a course takes and clears only its own lessons'", () => {
  const saved = JSON.parse(readFileSync(new URL("../browser/saved-work-v1.json", import.meta.url)));
  const shared = storage(saved);
  const store = open(shared);
  assert.equal(store.text(NOTES), "Błąd <b>one</b>");
  store.clear();
  const left = Object.keys(saved).filter((name) => name.includes("thresholds-and-costs"));
  assert.deepEqual(Object.keys(shared).sort(), left);
});

test("a damaged entry hides nothing else", () => {
  const shared = storage({ "cutline:2:course:x": "{", "cutline:/:notes:which-mistake": "null" });
  open(shared).set(NOTES, { text: "fine" });
  assert.equal(open(shared).text(NOTES), "fine");
});

test("Clear removes a damaged entry too", () => {
  const shared = storage({ "cutline:2:course:x": '{"text": "Priv', "cutline:2:other:x": "{" });
  open(shared).clear();
  assert.deepEqual(Object.keys(shared), ["cutline:2:other:x"]);
});

const fileOf = (store) =>
  readWork(new Blob([writeWork(COURSE, store.items, new Date(Date.now()))]), COURSE);

function load(store, file) {
  const plan = planLoading(store.items, file.items);
  store.load(plan.arriving);
  return plan;
}

test("a slow clock does not make newer work look older, to Load or to the overview", async (t) => {
  const clock = t.mock.method(Date, "now", () => 9_000_000);
  const [school, home] = [open(storage()), open(storage())];
  school.set(NOTES, { text: "First" });
  const first = await fileOf(school);
  clock.mock.mockImplementation(() => 1000);
  load(home, first);
  home.set(NOTES, { text: "Second" });
  const second = await fileOf(home);

  assert.deepEqual(planLoading(home.items, first.items).newerHere, [NOTES]);
  assert.deepEqual([load(school, second).newerHere, school.text(NOTES)], [[], "Second"]);
  assert.equal(roster([first, second])[0].items.get(NOTES).text, "Second");
});

test("changes made apart on two computers both survive, and travel back once", async () => {
  const [school, home] = [open(storage()), open(storage())];
  school.set(NOTES, { text: "Shared" });
  load(home, await fileOf(school));
  for (const [store, where] of [
    [school, "school"],
    [home, "home"],
  ]) {
    store.set(NOTES, { text: `Shared\n${where}` });
    store.set("task:a", code(where));
  }
  assert.deepEqual(load(school, await fileOf(home)).joined, [NOTES, "task:a"]);
  assert.deepEqual(load(home, await fileOf(school)).joined, []);
  for (const store of [school, home]) {
    assert.deepEqual(store.text(NOTES).split("\n").sort(), ["Shared", "home", "school"]);
    const { answer, earlier } = store.get("task:a");
    assert.deepEqual([answer, ...earlier].sort(), ["home", "school"]);
  }
});

test("a name with no other work is kept for a nameless file, and not replaced unasked", async () => {
  const [here, there] = [open(storage()), open(storage())];
  here.set("name", { text: "Bo" });
  there.set(NOTES, { text: "Work" });
  const { stranger, arriving } = planLoading(here.items, (await fileOf(there)).items);
  assert.deepEqual([stranger, arriving.get("name").text], [false, "Bo"]);
  for (const [name, asks] of [
    ["Amara", true],
    ["bo ", false],
  ]) {
    there.set("name", { text: name });
    assert.equal(planLoading(here.items, (await fileOf(there)).items).stranger, asks);
  }
});

test("a very long name is cut, and a very long answer is no number", async () => {
  const store = open(storage());
  store.set("name", { text: "x".repeat(5000) });
  assert.equal((await fileOf(store)).name.length, 100);
  assert.equal(parseNumber("1".repeat(5000)), Number.NaN);
});

test("a file holds every item, and says why when it cannot be read", async () => {
  const store = open(storage());
  store.set(NOTES, { text: "=1+1\n“quoted”" });
  store.set("task:__proto__", code("x"));
  const text = writeWork(COURSE, store.items);
  const { items, learner } = await readWork(new Blob([text]), COURSE);
  assert.equal(learner, store.learner);
  for (const key of [NOTES, "task:__proto__"]) assert.deepEqual(items.get(key), store.get(key));

  for (const [changed, reason] of [
    [text.slice(0, 200), /cut short/],
    [text.replace('"version": 1', '"version": 2'), /newer Cutline/],
    [text.replace('"tries": 0', '"tries": "many"'), /damaged/],
    [text.replace('"course"\n', '"other"\n'), /another course/],
    ["[]", /not a file from/],
  ]) {
    await assert.rejects(readWork(new Blob([changed]), COURSE), reason);
  }
});

test("a choice follows its label when that is moved, mended or reworded, and no other", () => {
  const then = ["Lower it", "Raise it", "Leave it"];
  assert.equal(labelNow("Raise it", then, ["Raise it", "Leave it", "Lower it"]), "Raise it");
  assert.equal(labelNow("Raise it", then, ["Leave it", "Lower it", "Move it up"]), "Move it up");
  assert.equal(labelNow("Rasie it", [], then), "Raise it");
  assert.equal(labelNow("Raise it", then, ["Lower it", "Leave it"]), "Raise it");
  assert.equal(labelNow("Lower it", then, ["Move it up", "Move it down", "Leave it"]), "Lower it");
  assert.equal(labelNow("At 0.37", ["At 0.37", "No"], ["At 0.42", "No"]), "At 0.37");
  assert.equal(labelNow("At 0.37", [], ["At 0.35", "At 0.50"]), "At 0.37");
});
