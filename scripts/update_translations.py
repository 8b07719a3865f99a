"""Bring each .po file in line with the source, and compile it: python -m scripts.update_translations"""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
KEYWORDS = {
    "_": None,
    "N_": None,
    "ngettext": (1, 2),
    "MeiroError": None,
    "CrashError": None,
    "TooManyStatesError": None,
    "Message": None,
    "Doubt": None,
    "Remark": None,
}


def source_messages() -> Catalog:
    template = Catalog()
    for file, _, message, *_ in extract_from_dir(ROOT / "game", keywords=KEYWORDS):
        template.add(message, locations=[(Path(file).as_posix(), 0)])
    return template


if __name__ == "__main__":
    for path in (ROOT / "assets" / "locale").glob("*/LC_MESSAGES/*.po"):
        with path.open("rb") as old:
            catalogue = read_po(old)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalogue)
        for message in catalogue:
            if not message.string or not all(message.string):
                print(f"{catalogue.locale} lacks {message.id!r}")
