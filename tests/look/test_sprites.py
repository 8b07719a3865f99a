from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from game.assets import ASSETS
from game.core.tiles import GOAL, SPECIAL, START
from game.look.scenery import OF_CHAPTER
from game.look.sprites import as_png, coloured, drawings, markup, palette_of, tile_sprite
from game.look.themes import THEMES


def drawn(sprite, theme, pixels):
    png = as_png(coloured(markup(sprite), palette_of(theme)), (pixels, pixels), (-0.5, -0.5, 1, 1))
    return Image.open(BytesIO(png)).tobytes()


def test_every_drawing_of_the_sheet_is_found_whole():
    (definitions,) = ElementTree.parse(ASSETS / "sprites.svg").getroot()
    sizes = {element.get("id"): len(list(element.iter())) for element in definitions}
    assert {name: len(list(ElementTree.fromstring(svg).iter())) for name, svg in drawings().items()} == sizes
    assert {scenery.place for scenery in OF_CHAPTER} <= set(sizes)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_no_two_tiles_look_alike_even_at_16_pixels(theme):
    symbols = START + GOAL + SPECIAL
    pictures = {drawn(tile_sprite(symbol), theme, 16) for symbol in symbols}
    assert len(pictures - {bytes(16 * 16 * 4)}) == len(symbols)


def test_swapped_gates_trade_looks():
    assert [tile_sprite(gate, swapped=1) for gate in "=-"] == [tile_sprite(gate) for gate in "-="]
