// A user who does anything, and a Python that replies in any order, fails, or is stopped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pause, policyOf, searchOf } from "./fake-python.js";
import { A, B, COMPUTED, FILE, Page, STOPS } from "./page.js";

const SEEDS = 150;
const STEPS = 50;

/** Picks from a list, by the Park–Miller generator. */
function picker(seed) {
  let value = seed * 7919;
  return (list) => {
    value = (value * 48271) % 2147483647;
    return list[value % list.length];
  };
}

function act(page, pick) {
  pick([
    () => page.update({ threshold: pick([...STOPS, 0.425]) }),
    () => page.update({ threshold: pick(STOPS) }),
    () => page.update({ band: pick([0, 0, 0.1, [0.1, 0.3], [0.1, 0.7]]) }),
    () => page.update({ fn_cost: pick([30, 30, 60, 90]) }),
    () => page.use(pick([A, B, FILE])),
    () => page.set({ cost: pick([null, null, "mine"]) }),
    () => page.set({ panels: COMPUTED.filter((name) => name === "curve" || pick([true, false])) }),
  ])();
  return pause();
}

function reply({ python }, pick, faults) {
  const call = pick(python.pending);
  if (call.replaced && pick([true, false])) return python.fail(call, "replaced");
  const fault = pick([null, null, null, null, null, ...faults]);
  return fault ? python.fail(call, fault) : python.answer(call);
}

function assertOnePiece(view) {
  assert.equal(view.movingFor, view.fixedFor);
  assert.deepEqual(view.movingPanels, view.fixedPanels);
  assert.ok([undefined, "Resampling…", view.fixedFor].includes(view.stability));
}

function assertAnswers(view, state) {
  assertOnePiece(view);
  assert.deepEqual([view.fixedFor, view.policy], [searchOf(state), policyOf(state.settings)]);
}

async function walk(seed, faults) {
  const [page, pick] = [new Page(), picker(seed)];
  const resolved = [];
  let waiting = 0;
  for (let step = 0; step < STEPS; step++) {
    const replies = page.python.pending.length && pick([true, true, false]);
    await (replies ? reply(page, pick, faults) : act(page, pick));
    assertOnePiece(page.drawn);
    if (!page.views.stale) assertAnswers(page.drawn, page.state);
    waiting++;
    page.views
      .settled()
      .then((view) => resolved.push([view, page.state]))
      .catch((error) => assert.ok(faults.includes(error.kind)))
      .finally(() => waiting--);
    await pause();
  }
  if (page.views.error) page.views.wake(); // "Try again".
  await page.python.drain(pick);

  const { drawn, state } = page;
  assertAnswers(drawn, state);
  assert.deepEqual([page.views.stale, waiting], [false, 0]);
  assert.deepEqual(drawn.fixedPanels, state.panels);
  if (state.panels.includes("uncertainty")) {
    assert.equal(drawn.stability, searchOf(state));
  }
  for (const [view, then] of resolved) assertAnswers(view, then);
}

for (const [title, faults] of [
  ["in any order", []],
  ["in any order, with failures and Stop", ["crashed", "input", "stopped"]],
]) {
  test(`views are whole, never settle early, and end on the last state: ${title}`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      await walk(seed, faults).catch((cause) => {
        throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
      });
    }
  });
}
