"""Every kind of tile: its symbols, its name, its rule in words, and what it does.

The rules, the file readers and writers, the codes, the editor and the menus all take their lists from
`KINDS`. `docs/architecture.md` has the recipe for adding a kind.
"""

from dataclasses import dataclass

from game.core.messages import N_

WALL, FLOOR, START, GOAL = "#", ".", "S", "G"
KEYS, DOORS, ICE, PORTALS = "abc", "ABC", "~", "123456789"
ONE_WAYS = {"^": "U", "v": "D", "<": "L", ">": "R"}  # each arrow, and the move that may enter it
MUD, SWITCH, SHUT_GATE, OPEN_GATE, CAT = ":!=-M"
CRATE, PIT = "$O"
SWITCHED = 1 << len(KEYS)  # the flag that says that the gates have been swapped


@dataclass(frozen=True)
class TileType:
    """One symbol, and what it does to a player who moves onto it. The defaults describe plain floor.

    Besides a position, a player has *flags*, one bit each, such as "holds key a".
    """

    symbol: str
    name: str
    entered_by: str = "UDLR"  # the moves that may enter it
    needs: int = 0  # it is a wall unless these flags are set
    barred_by: int = 0  # it is a wall while any of these flags is set
    gives: int = 0  # entering it sets these flags
    flips: int = 0  # entering it turns these flags over
    slides: bool = False  # the move carries on to the next tile
    teleports: bool = False  # the move ends on the other tile with this symbol
    cost: int = 1  # how many moves it counts as when a move ends here
    is_piece: bool = False  # it lies on floor, and play may move or remove it; ask `Rules.pieces` where it is

    def is_open_with(self, flags: int) -> bool:
        return bool(self.entered_by) and not (self.needs & ~flags or self.barred_by & flags)


@dataclass(frozen=True)
class TileKind:
    """Special tiles that share a rule."""

    id: str  # settings and records store it, so it never changes
    name: str
    rule: str
    types: tuple[TileType, ...]
    demo: tuple[str, str]  # a maze of one row, and the keys to press in it, that show the rule without words
    first_digit: int  # in a code its symbols count up from this digit, which never changes once released
    version: int = 1  # of the `.maze` format and of the codes that can hold it

    @property
    def symbols(self) -> str:
        return "".join(tile.symbol for tile in self.types)

    @property
    def samples(self) -> str:
        """One symbol for each thing that has a name of its own, such as one key and one door."""
        firsts: dict[str, str] = {}
        for tile in self.types:
            firsts.setdefault(tile.name, tile.symbol)
        return "".join(firsts.values())


BASIC_TYPES = (
    TileType(WALL, N_("Wall"), entered_by=""),
    TileType(FLOOR, N_("Floor")),
    TileType(START, N_("Start tile")),
    TileType(GOAL, N_("Goal tile")),
)
KINDS = (
    TileKind(
        "keys",
        N_("Keys and doors"),
        N_("A door is a wall until you hold the key with its letter."),
        (
            *(TileType(key, N_("Key"), gives=1 << bit) for bit, key in enumerate(KEYS)),
            *(TileType(door, N_("Door"), needs=1 << bit) for bit, door in enumerate(DOORS)),
        ),
        demo=("a.SA..G", "RLLRRRRRR"),
        first_digit=2,
    ),
    TileKind(
        "one-ways",
        N_("One-ways"),
        N_("An arrow can only be entered in its own direction."),
        tuple(TileType(arrow, N_("One-way"), entered_by=move) for arrow, move in ONE_WAYS.items()),
        demo=("S..>..G", "RRRRLRR"),
        first_digit=9,
    ),
    TileKind(
        "ice",
        N_("Ice"),
        N_("On ice you slide until something stops you. A whole slide is one move."),
        (TileType(ICE, N_("Ice"), slides=True),),
        demo=("S~~~~.G", "RR"),
        first_digit=8,
    ),
    TileKind(
        "portals",
        N_("Portals"),
        N_("A portal puts you on its twin, in the same move."),
        tuple(TileType(digit, N_("Portal, in pairs"), teleports=True) for digit in PORTALS),
        demo=("S.1#1.G", "RRRR"),
        first_digit=13,
    ),
    TileKind(
        "mud",
        N_("Mud"),
        N_("A move that ends on mud counts as three."),
        (TileType(MUD, N_("Mud"), cost=3),),
        demo=("S..:..G", "RRRRRR"),
        first_digit=22,
        version=2,
    ),
    TileKind(
        "switches",
        N_("Switches and gates"),
        N_("Stepping on a switch opens every shut gate, and shuts every open one."),
        (
            TileType(SWITCH, N_("Switch"), flips=SWITCHED),
            TileType(SHUT_GATE, N_("Shut gate"), needs=SWITCHED),
            TileType(OPEN_GATE, N_("Open gate"), barred_by=SWITCHED),
        ),
        demo=("!.S=..G", "RLLRRRRRR"),
        first_digit=23,
        version=2,
    ),
    TileKind(
        "chaser",
        N_("The cat"),
        N_("The cat takes two steps towards you, sideways first. Trap it behind a wall."),
        (TileType(CAT, N_("The cat"), is_piece=True),),
        demo=("M..S..G", "RL"),
        first_digit=26,
        version=2,
    ),
    TileKind(
        "crates",
        N_("Crates and pits"),
        N_("Walk into a crate to push it. A pit is a wall until a crate fills it."),
        (TileType(CRATE, N_("Crate"), is_piece=True), TileType(PIT, N_("Pit"), is_piece=True)),
        demo=("S.$.O.G", "RRRRRR"),
        first_digit=27,
        version=3,
    ),
)

TYPES = {tile.symbol: tile for tile in (*BASIC_TYPES, *(tile for kind in KINDS for tile in kind.types))}
SPECIAL = "".join(kind.symbols for kind in KINDS)
PIECES = "".join(symbol for symbol in SPECIAL if TYPES[symbol].is_piece)


def kinds_among(symbols: str) -> list[TileKind]:
    return [kind for kind in KINDS if set(kind.symbols) & set(symbols)]


def version_needed(symbols: str) -> int:
    return max((kind.version for kind in kinds_among(symbols)), default=1)
