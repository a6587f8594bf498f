// Reads the number in a typed answer.

const LONGEST = 100; // The patterns below are slow on a very long text.

/**
 * The number that a learner typed, or NaN. It may have grouped thousands, a decimal comma, or a
 * unit after it: "1,124", "1 124", "0,37", "81.3%" and "606 points" all read as meant.
 * @param {string} typed
 */
export function parseNumber(typed) {
  if (typed.length > LONGEST) return Number.NaN;
  const bare = typed
    .normalize("NFKC")
    .replace("−", "-")
    .replace(/[\p{L}%\s]+\.?$/u, "")
    .replace(/\s/g, "");
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare);
  const plain = grouped ? bare.replaceAll(",", "") : bare.replace(",", ".");
  return /^-?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
}
