"""Recognising an SVG, and finding the `.maze` text that Meiro stores in its own."""

import re
from html import unescape

from game.core.errors import MeiroError

SVG_MAZE = '<metadata id="meiro">'
# An editor may lay the tag out in another way.
STORED_MAZE = re.compile(r"""<(?:svg:)?metadata\s++id=["']meiro["']\s*+>([^<]*)""")
HUGE_REFERENCE = re.compile(r"&#\w{9}")


def is_svg(text: str) -> bool:
    return bool(re.match(r"[\s\ufeff]*+<", text)) and "<svg" in text


def without_drawing(text: str) -> str:
    """Return the `.maze` text stored in an SVG that Meiro exported. Any other text is unchanged."""
    if not is_svg(text):
        return text
    if "<!ENTITY" in text:
        raise MeiroError("this SVG defines entities, which Meiro does not expand: save it as plain SVG")
    if HUGE_REFERENCE.search(text):
        raise MeiroError("this SVG has a character reference that is too long: save it again")
    return unescape(found[1]) if (found := STORED_MAZE.search(text)) else text
