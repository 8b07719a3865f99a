"""The maze that the choices on the Custom screen describe."""

from game.core.errors import MeiroError
from game.core.generate.edition1.generators import Plan
from game.core.generate.edition2.kinds import SYMBOLS
from game.core.generate.recipe import Recipe
from game.core.maze import MAX_TILES_WITH_CAT
from game.core.play.run import Origin
from game.core.tiles import KINDS, TileKind
from game.i18n.translations import _
from game.storage.settings import Settings

LARGEST_WITH_SPECIAL_TILES = 201  # tiles a side
CUSTOM_KINDS = [kind for kind in KINDS if kind.id in SYMBOLS]  # those that the generator can place


def why_left_out(kind: str, settings: Settings) -> str:
    """Say why a maze of this size can't have a kind of tile. If it can, say nothing."""
    width, height = settings.custom_width, settings.custom_height
    if max(width, height) > LARGEST_WITH_SPECIAL_TILES:
        return _("Special tiles are left out above {n} tiles a side.").format(n=LARGEST_WITH_SPECIAL_TILES)
    if kind == "chaser" and width * height > MAX_TILES_WITH_CAT:
        return _("The cat is left out of mazes with more than {n} tiles.").format(n=MAX_TILES_WITH_CAT)
    return ""


def chosen_kinds(settings: Settings) -> list[TileKind]:
    return [kind for kind in CUSTOM_KINDS if kind.id in settings.custom_extras]


def custom_plan(settings: Settings) -> Plan:
    tile_kinds = frozenset(kind.id for kind in chosen_kinds(settings) if not why_left_out(kind.id, settings))
    try:
        return Plan(
            settings.custom_width,
            settings.custom_height,
            settings.custom_method,
            settings.custom_loops / 100,
            tile_kinds,
        )
    except MeiroError:  # The settings were edited by hand or written by a later version.
        return custom_plan(Settings())


def custom_origin(settings: Settings) -> Origin:
    return Origin.of(Recipe.of(custom_plan(settings), fog=settings.custom_fog))
