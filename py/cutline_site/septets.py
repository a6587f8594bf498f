"""Bytes as text for an HTML attribute, at seven bits to a byte where base64 gets six.

The method is known as base 122. Each group of seven bits is an ASCII character. A character that
HTML would change is joined with the next into one letter, which takes two bytes in UTF-8.
`static/python/septets.js` reads the text.
"""

import re

UNSAFE = '\0\n\r"&<'
PAIRED = 0x100  # Plus 128 times the place in UNSAFE, plus the next character.
ALONE = 0x400  # Plus the place in UNSAFE, at the very end.

_LETTERS = {unsafe: chr(ALONE + place) for place, unsafe in enumerate(UNSAFE)} | {
    unsafe + chr(following): chr(PAIRED + 128 * place + following)
    for place, unsafe in enumerate(UNSAFE)
    for following in range(128)
}


def encoded(content: bytes) -> str:
    """The text for some bytes.

    >>> encoded(bytes([0b1000001_1, 0b000010_10]))
    'AB@'
    """
    text = _septets(content).decode("ascii")
    return re.sub(f"(?s)[{UNSAFE}].?", lambda match: _LETTERS[match[0]], text)


def _septets(content: bytes) -> bytearray:
    """Seven bytes make eight septets. Each of the eight places is filled for all groups at once."""
    padded = content + bytes(-len(content) % 7)
    groups = len(padded) // 7
    columns = [bytes(groups), *(padded[place::7] for place in range(7)), bytes(groups)]
    septets = bytearray(8 * groups)
    for place in range(8):
        high = columns[place].translate(bytes(byte << 7 - place & 127 for byte in range(256)))
        low = columns[place + 1].translate(bytes(byte >> place + 1 for byte in range(256)))
        septets[place::8] = (int.from_bytes(high) | int.from_bytes(low)).to_bytes(groups)
    return septets[: (8 * len(content) + 6) // 7]
