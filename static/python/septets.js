// Reads the text that `py/cutline_site/septets.py` writes: seven bits to a character.

const UNSAFE = [...'\0\n\r"&<'].map((character) => character.charCodeAt(0));
const PAIRED = 0x100;
const ALONE = 0x400;

/**
 * The bytes in a text, a piece at a time.
 * @param {string} text
 * @param {number} piece How many characters to read at once.
 */
export function* decoded(text, piece) {
  let bits = 0;
  let count = 0;
  for (let start = 0; start < text.length; start += piece) {
    const stop = Math.min(start + piece, text.length);
    const bytes = new Uint8Array(2 * (stop - start));
    let filled = 0;
    for (let place = start; place < stop; place++) {
      const code = text.charCodeAt(place);
      if (code < PAIRED) {
        bits = (bits << 7) | code;
        count += 7;
      } else if (code < ALONE) {
        bits = (bits << 14) | (UNSAFE[(code - PAIRED) >> 7] << 7) | (code & 127);
        count += 14;
      } else {
        bits = (bits << 7) | UNSAFE[code - ALONE];
        count += 7;
      }
      while (count >= 8) {
        count -= 8;
        bytes[filled++] = bits >> count;
      }
    }
    yield bytes.subarray(0, filled);
  }
}
