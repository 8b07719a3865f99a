"""Cut BIZ UDPGothic down to Latin, kana, symbols and the kanji of JIS level 1.

python -m scripts.make_font FOLDER, where FOLDER holds the full fonts. Debian's
fonts-morisawa-bizud-gothic puts them in /usr/share/fonts/truetype/bizud-gothic.
"""

import sys
from pathlib import Path

from fontTools import subset

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "font"
JIS_ROWS = (*range(1, 6), *range(16, 48))  # symbols and kana, then level 1


def characters() -> str:
    pairs = (bytes((0xA0 + row, 0xA0 + cell)) for row in JIS_ROWS for cell in range(1, 95))
    latin = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA0, 0x100))))
    return latin + "–—‘’“”…～" + "".join(pair.decode("euc_jp", errors="ignore") for pair in pairs)


if __name__ == "__main__":
    for weight in ("Regular", "Bold"):
        name = f"BIZUDPGothic-{weight}.ttf"
        source = Path(sys.argv[1]) / name
        subset.main([str(source), f"--text={characters()}", "--name-IDs=*", f"--output-file={FOLDER / name}"])
