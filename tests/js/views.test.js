// What the views promise, one case at a time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fixedPart, movingPart, pause } from "./fake-python.js";
import { A, B, FILE, Page, STOPS } from "./page.js";

/** A page that has left its prebuilt prices, and has Python's view of the new ones. */
async function edited() {
  const page = new Page();
  page.update({ fn_cost: 60 });
  await page.python.drain();
  page.python.asked = [];
  return page;
}

test("a return to a scenario before the other has answered shows its whole view", async () => {
  const page = await edited();
  page.use(B);
  assert.equal(page.drawn.histograms, "B");
  page.use(A);
  await page.python.drain();
  assert.deepEqual(page.drawn.curve, { y: ["A, null, 60"] });
  assert.equal(page.views.stale, false);
});

test("after two quick moves of a band, the view follows but settles only on the second", async () => {
  const page = await edited();
  page.update({ band: [0.1, 0.3] });
  page.update({ band: [0.1, 0.7] });
  const settled = page.views.settled();
  await page.python.answer();
  assert.equal(page.drawn.policy, "0.5 ± 0.1,0.3");
  await page.python.drain();
  assert.equal((await settled).policy, "0.5 ± 0.1,0.7");
});

test("a dragged price that outruns Python is shown a step behind, from one call", async () => {
  const page = await edited();
  page.update({ fn_cost: 61 });
  page.update({ fn_cost: 62 });
  const { args, resolve } = page.python.pending[0];
  resolve({ ...fixedPart(args), moving: movingPart(args, args.at) });
  await pause();
  assert.deepEqual([page.drawn.movingFor, page.drawn.policy], ["A, null, 61", "0.5 ± 0"]);
  assert.deepEqual(page.python.asked, ["fixed", "fixed"]);
});

test("prebuilt stops, scenarios and panels that are only controls need no Python", () => {
  const page = new Page();
  page.use(B);
  page.set({ panels: ["curve", "share"] });
  for (const threshold of STOPS) {
    page.update({ threshold, band: 0, base_rate: null });
    assert.equal(page.drawn.policy, `${threshold} ± 0`);
  }
  assert.deepEqual(page.python.asked, []);
});

test("the first move of a drag asks for every stop, and the rest ask for nothing", async () => {
  const page = await edited();
  page.update({ threshold: 0.3 });
  await page.python.drain();
  for (const threshold of STOPS) {
    page.update({ threshold });
    assert.equal(page.drawn.policy, `${threshold} ± 0`);
  }
  assert.deepEqual(page.python.asked, ["moving", "stops"]);
});

test("a drag does not restart a long search, which reports its progress", async () => {
  const page = new Page();
  page.use(FILE);
  page.python.pending[0].onProgress({ share: 0.4 });
  for (const threshold of STOPS) page.update({ threshold });
  assert.deepEqual([page.python.asked, page.views.progress], [["fixed"], 0.4]);
  await page.python.drain();
  assert.deepEqual([page.drawn.policy, page.views.progress], ["0.9 ± 0", null]);
});

test("the last curve stays as a ghost through a drag, but not into other data", async () => {
  const page = await edited();
  page.update({ threshold: 0.3 });
  page.set({ panels: ["curve", "groups"] });
  await page.python.drain();
  assert.deepEqual(page.drawn.ghost, { y: ["A, null, 30"] });
  page.use(B);
  await page.python.drain();
  assert.equal(page.drawn.ghost, undefined);
});

test("the bootstrap comes later, outlives a drag, and ends when the prices change", async () => {
  const page = await edited();
  page.set({ panels: ["curve", "uncertainty"] });
  await page.python.answer();
  await page.python.answer();
  assert.deepEqual([page.views.stale, page.drawn.stability], [false, "Resampling…"]);
  const [bootstrap] = page.python.pending;
  page.update({ threshold: 0.3 });
  page.set({ panels: ["curve", "uncertainty", "groups"] });
  assert.ok(page.python.pending.includes(bootstrap) && !bootstrap.replaced);
  page.update({ fn_cost: 5 });
  assert.ok(!page.python.pending.includes(bootstrap));
  await page.python.drain();
  assert.equal(page.drawn.stability, "A, null, 5");
});

test("a prebuilt view stands in until Python fills a new panel, which then stays", async () => {
  const page = new Page();
  page.set({ panels: ["curve", "groups"] });
  page.update({ threshold: 0.7 });
  assert.deepEqual([page.views.stale, page.drawn.policy], [false, "0.7 ± 0"]);
  await page.python.answer();
  await page.python.answer();
  page.update({ threshold: 0.1 });
  assert.deepEqual(page.drawn.movingPanels, ["curve", "groups"]);
});

test("a sleeping page asks nothing until it wakes", async () => {
  const page = new Page({ asleep: true });
  page.update({ fn_cost: 60 });
  assert.deepEqual([page.views.stale, page.python.asked], [true, []]);
  page.views.wake();
  await page.python.drain();
  assert.equal(page.drawn.fixedFor, "A, null, 60");
});

test("waking has Python work out one view, even if it is prebuilt", async () => {
  const page = new Page();
  page.views.wake();
  await page.python.drain();
  page.update({ threshold: 0.1 });
  assert.deepEqual([page.python.asked, page.computed], [["fixed", "moving"], 1]);
});

test("a failure is told once, rejects every wait, and is not tried again unasked", async () => {
  const page = new Page();
  page.update({ fn_cost: 60 });
  const before = assert.rejects(page.views.settled(), { kind: "crashed" });
  await page.python.fail(page.python.pending[0], "crashed");
  page.update({ threshold: 0.1 });
  await before;
  await assert.rejects(page.views.settled(), { kind: "crashed" });
  assert.deepEqual([page.errors, page.python.asked], [["crashed"], ["fixed"]]);
  page.views.wake();
  await page.python.drain();
  assert.deepEqual([page.views.stale, page.views.error], [false, undefined]);
});

test("the failure of a request that is no longer wanted goes untold", async () => {
  const page = new Page();
  page.update({ fn_cost: -1 });
  page.update({ fn_cost: 1 });
  await page.python.fail(page.python.pending[0], "input");
  assert.deepEqual([page.errors, page.views.error], [[], undefined]);
});

test("Stop ends a learner's function, but a call that runs none is made again", async () => {
  const page = new Page();
  page.update({ fn_cost: 60 });
  const settled = page.views.settled();
  await page.python.fail(page.python.pending[0], "stopped");
  await page.python.drain();
  assert.deepEqual([(await settled).fixedFor, page.errors], ["A, null, 60", []]);
  page.set({ cost: "mine" });
  await page.python.fail(page.python.pending[0], "stopped");
  assert.deepEqual([page.errors, page.python.pending], [["stopped"], []]);
});

test("recent answers are kept, and old ones are let go", async () => {
  const page = new Page();
  for (let price = 100; price <= 140; price++) {
    page.update({ fn_cost: price });
    await page.python.drain();
  }
  page.update({ fn_cost: 138 });
  assert.equal(page.views.stale, false);
  page.update({ fn_cost: 100 });
  await pause();
  assert.equal(page.views.stale, true);
});

for (const order of ["first look first", "search first"]) {
  test(`a learner's cost on a large set ends on the exact view: ${order}`, async () => {
    const page = new Page();
    page.use({ ...FILE, is_large: true });
    await page.python.drain();
    const before = page.drawn.curve;
    page.set({ cost: "own" });
    const names = page.python.pending.map(({ name }) => name);
    assert.deepEqual(names, ["explorer.first_look", "explorer.fixed"]);
    if (order === "first look first") {
      await page.python.answer();
      assert.deepEqual([page.drawn.rough, page.drawn.fixedFor], [true, "file, own, 30"]);
      assert.deepEqual([page.views.stale, page.views.behind], [true, false]);
    }
    await page.python.drain((calls) => calls.at(-1));
    assert.deepEqual([page.drawn.rough, page.views.stale], [undefined, false]);
    assert.equal(page.drawn.ghost, before);
  });
}
