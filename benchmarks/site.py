"""Building the site with its defaults, and what a first visit loads."""

import gzip
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row, at_most, seconds
from game.core.messages import no_progress
from game.play.site import DAYS_FOLDER, build_site


def _size_row(what: str, size: int, limit: int) -> Row:
    against = f"the limit, {limit / 1000:,.0f} kB"
    return Row(what, f"{size / 1000:,.0f} kB", against, f"{size / limit:.2f}×", "at most 1×", size <= limit)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        time = seconds(lambda: build_site(folder, date.today(), 730, no_progress))
        yield at_most("`site`, two years", time, "the limit", 300, 1)
        yield _size_row(
            "the same, size", sum(path.stat().st_size for path in folder.rglob("*.*")), 100_000_000
        )
        index, *days = (
            len(gzip.compress(path.read_bytes()))
            for path in [folder / "index.html", *(folder / DAYS_FOLDER).iterdir()]
        )
        yield _size_row("a first visit on its heaviest day, gzipped", index + max(days), 150_000)
