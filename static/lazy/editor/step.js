// Steps a number as it is written, so that its decimals stay and no binary noise comes in.

const LITERAL = /^(-?)([\d_]*)(\.[\d_]*)?(e[-+]?\d+|j)?$/i;

/** @param {string} text Whether it is a decimal number, and so can be stepped. */
export const canStep = (text) => LITERAL.test(text);

/**
 * Move a number by its last digit or, if it is large and whole, by its third.
 * One with no minus sign stops at 0, as a price must.
 * @param {string} text
 * @param {number} steps A whole number.
 */
export function stepped(text, steps) {
  const [, sign, whole, point = "", suffix = ""] = LITERAL.exec(text.replaceAll("_", "")) ?? [];
  if (!steps) return text;
  const places = Math.max(0, point.length - 1);
  const step = 10n ** BigInt(places ? 0 : Math.max(0, whole.length - 3));
  const moved = BigInt(sign + whole + point.slice(1)) + BigInt(steps) * step;
  const size = moved >= 0n ? moved : sign ? -moved : 0n;
  const digits = String(size).padStart(places + 1, "0");
  const cut = digits.length - places;
  const minus = sign && moved < 0n ? "-" : "";
  return `${minus}${digits.slice(0, cut)}${point && "."}${digits.slice(cut)}${suffix}`;
}
