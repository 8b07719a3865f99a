"""The language that the game speaks."""

import gettext
import locale
import os

from game.core.errors import MeiroError
from game.storage.paths import ASSETS

LANGUAGES = {"en": "English", "ja": "日本語"}
DOMAIN, LOCALES = "meiro", ASSETS / "locale"

_catalogue = gettext.NullTranslations()


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale like "Japanese_Japan".
    preferences = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return next((code for name in preferences.split(":") if (code := name[:2].lower()) in LANGUAGES), "en")


def set_language(choice: str) -> None:
    """Switch to a language, or to the system's if it is none of ours."""
    global _catalogue
    code = choice if choice in LANGUAGES else system_language()
    _catalogue = gettext.translation(DOMAIN, LOCALES, [code], fallback=True)


def language() -> str:
    return _catalogue.info().get("language", "en")


def _(message: str) -> str:
    return message and _catalogue.gettext(message)  # to gettext, the empty message means the header


def ngettext(one: str, many: str, number: int) -> str:
    return _catalogue.ngettext(one, many, number).format(n=number)


def N_(message: str) -> str:
    """Mark a message for the catalogue where it is written, to be translated where it is shown."""
    return message


def explain(error: MeiroError) -> str:
    values = {
        name: explain(part) if isinstance(part, MeiroError) else part for name, part in error.values.items()
    }
    return _(error.template).format(**values)
