"""Parsing an SVG into a tree that is safe to hand to resvg: it names no file, and is not too large."""

import re
from collections import defaultdict
from itertools import chain
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.core.errors import MeiroError
from game.core.messages import N_, Message
from game.formats.grid import error_at, in_text

MAX_CHARACTERS = 32 * 2**20
# resvg recurses, and a stack that overflows would end the process. Both limits count what is referred to.
MAX_DEPTH, MAX_ELEMENTS = 64, 500_000
LINK = re.compile(r"""#([^\s"')]+)""")
# resvg draws no line whose colour is a variable or in a notation of CSS Color 4.
NEWER_COLOUR = re.compile(
    r"""(stroke\s*+[:=]\s*+["']?)(?:var|oklch|oklab|rgb(?=\([^(),]*+\)))\([^;"'{}<]*\)"""
)
TOO_LARGE = N_("this SVG is too large or too deeply nested to draw: save it as PNG")


def parse_svg(text: str) -> Element:
    if len(text) > MAX_CHARACTERS or text.count("<") > 2 * MAX_ELEMENTS:
        raise MeiroError(TOO_LARGE)
    try:
        root = ElementTree.fromstring(NEWER_COLOUR.sub(r"\1black", text).lstrip("\ufeff \t\n"))
    except ElementTree.ParseError as error:
        cause = Message("this SVG is not well-formed XML: save it again")
        raise error_at(in_text(*error.position), cause) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # Some programs leave the namespace out.
        if element.tag in ("image", "feImage"):  # These are the only elements for which resvg opens a file.
            element.attrib.clear()
    root.set("xmlns", "http://www.w3.org/2000/svg")
    _check_size(root)
    return root


def _check_size(root: Element) -> None:
    by_id = defaultdict(list)
    for element in root.iter():
        by_id[element.get("id")].append(element)
    count = 0

    def visit(element: Element, depth: int) -> None:
        nonlocal count
        count += 1
        if count > MAX_ELEMENTS or depth > MAX_DEPTH:
            raise MeiroError(TOO_LARGE)
        for child in element:
            visit(child, depth + 1)
        for name, value in element.items():
            if name.endswith("href") or "url(" in value:
                for target in chain.from_iterable(by_id[link] for link in LINK.findall(value)):
                    visit(target, depth + 1)

    visit(root, 1)
    # A style sheet can chain its targets in ways that the attributes do not show.
    if sum("".join(sheet.itertext()).count("url(") for sheet in root.iter("style")) > MAX_DEPTH:
        raise MeiroError(TOO_LARGE)
