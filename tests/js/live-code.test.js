import assert from "node:assert/strict";
import { test } from "node:test";
import { formFor, pricesIn } from "../../static/cell/starter.js";
import { stepped } from "../../static/lazy/editor/step.js";

test("a number steps by its last digit, and keeps the way it is written", () => {
  const cases = [
    ["30", 1, "31"],
    ["0.2", 1, "0.3"],
    ["1.50", -51, "0.99"],
    [".5", 5, "1.0"],
    ["2.", 1, "3."],
    ["25_000", 1, "25100"],
    ["1e-3", 2, "3e-3"],
    ["2", -5, "0"],
    ["-0.1", 3, "0.2"],
    ["-1", -1, "-2"],
  ];
  for (const [text, steps, result] of cases) assert.equal(stepped(text, steps), result);
});

const PLAIN = "return ({fp_cost} * fp + {fn_cost} * missed)";
const REVIEWS = `${PLAIN} + {review_cost} * abstained`;
const SLIPS = `${REVIEWS} + reviewer_misses`;
const FULLEST = `${SLIPS} + {flag_cost} * flagged`;

test("code has the starter's form only if nothing but its numbers differs", () => {
  const read = (/** @type {string} */ price) =>
    pricesIn(PLAIN, `return (4 * fp + ${price} * missed)`)?.fn_cost;
  assert.deepEqual(["40", "2.", ".5", "1e-7", "0"].map(read), [40, 2, 0.5, 1e-7, 0]);
  for (const other of ["", "-1", "07", "1e999", "2 * 3", " 4"])
    assert.equal(read(other), undefined);
});

test("the starter has a term for all that the settings put a price on", () => {
  const form = (/** @type {object} */ more) =>
    formFor([PLAIN, REVIEWS, SLIPS, FULLEST], { fp_cost: 1, fn_cost: 0, ...more });
  assert.equal(form({ flag_cost: 0, review_cost: null, reviewer_accuracy: 0.9 }), PLAIN);
  assert.equal(form({ review_cost: 0 }), REVIEWS);
  assert.equal(form({ review_cost: 2, reviewer_accuracy: 0.9 }), SLIPS);
  assert.equal(form({ flag_cost: 3 }), FULLEST);
});
