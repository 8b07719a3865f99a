"""The packs that were opened, and the pack that a run's maze was chosen from."""

from pathlib import Path
from typing import NamedTuple

from game.core.play.run import FILE, Run
from game.storage.facts import Fact, FactStore
from game.storage.packing import pack


class PackPlace(NamedTuple):
    path: Path
    file: str  # the maze's path inside the pack
    is_last: bool


def remember_pack(facts: FactStore, path: Path) -> None:
    facts.keep(Fact.PACK, str(path))


def recent_packs(facts: FactStore) -> list[Path]:
    return [Path(name) for name in reversed(facts.of(Fact.PACK))]


def keep_place(facts: FactStore, digest: str, title: str, place: PackPlace) -> None:
    facts.keep(Fact.PACK_PLACE, f"{digest} {title}", [str(place.path), place.file, place.is_last])


def place_of(facts: FactStore, run: Run) -> PackPlace | None:
    if run.origin.level != FILE:
        return None
    match facts.get(Fact.PACK_PLACE, f"{pack(run.maze)[0]} {run.origin.name}"):
        case [str(path), str(file), bool(is_last)]:
            return PackPlace(Path(path), file, is_last)
    return None
