"""Making characters that look alike read alike."""

import re

# Full-width letters and special spaces become ASCII, and zero-width characters are removed.
NORMALIZED: dict[int, int | None] = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
NORMALIZED |= dict.fromkeys(map(ord, "\u3000\xa0"), ord(" "))
NORMALIZED |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))
NOT_NORMALIZED = re.compile(f"[{''.join(map(chr, NORMALIZED))}]")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def normalize(text: str) -> str:
    """Apply NORMALIZED with one `replace` per character found, as `translate` is slow on a huge grid."""
    at = 0
    while not text.isascii() and (found := NOT_NORMALIZED.search(text, at)):
        text, at = text.replace(found[0], found[0].translate(NORMALIZED)), found.start()
    return TERMINAL_COLOUR.sub("", text)
