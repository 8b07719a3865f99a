"""Cut BIZ UDPGothic down to Latin, kana, symbols and the kanji of JIS level 1.

python -m scripts.make_font FOLDER, where FOLDER holds the full fonts. Debian's
fonts-morisawa-bizud-gothic puts them in /usr/share/fonts/truetype/bizud-gothic.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "font"
JIS_ROWS = (*range(1, 6), *range(16, 48))  # symbols and kana, then level 1
# The font's line box (1802 up and 246 down, of 2048) ends exactly where the tails of p, q, g and y do, so
# rounding to pixels cuts them off. Both sides get the same extra room, which keeps text centred.
ASCENT, DESCENT = 1802 + 240, 246 + 240


def characters() -> str:
    pairs = (bytes((0xA0 + row, 0xA0 + cell)) for row in JIS_ROWS for cell in range(1, 95))
    latin = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA0, 0x100))))
    return latin + "–—‘’“”…～" + "".join(pair.decode("euc_jp", errors="ignore") for pair in pairs)


def enlarge_line_box(path: Path) -> None:
    with TTFont(path, recalcTimestamp=False) as font:
        font["hhea"].ascent, font["hhea"].descent = ASCENT, -DESCENT
        font["OS/2"].usWinAscent, font["OS/2"].usWinDescent = ASCENT, DESCENT
        font["OS/2"].sTypoAscender, font["OS/2"].sTypoDescender = ASCENT, -DESCENT
        font.save(path)


if __name__ == "__main__":
    for weight in ("Regular", "Bold"):
        name = f"BIZUDPGothic-{weight}.ttf"
        source = Path(sys.argv[1]) / name
        # The font's own hints flatten its dashes and its underscore to nothing at some sizes.
        options = [f"--text={characters()}", "--name-IDs=*", "--no-hinting", f"--output-file={FOLDER / name}"]
        subset.main([str(source), *options])
        enlarge_line_box(FOLDER / name)
