"""Chooses the language and translates messages into it."""

import gettext

from game.assets import ASSETS
from game.core.errors import MeiroError
from game.core.messages import Message
from game.i18n.preferences import preferred_languages

LANGUAGES = {"en": "English", "ja": "日本語"}
DOMAIN, LOCALES = "meiro", ASSETS / "locale"

_catalogue = gettext.NullTranslations()


def system_language() -> str:
    codes = (name[:2].lower() for name in preferred_languages())
    return next((code for code in codes if code in LANGUAGES), "en")


def set_language(choice: str) -> None:
    """Switch to a language. If it is not supported, use the system's language."""
    global _catalogue
    code = choice if choice in LANGUAGES else system_language()
    _catalogue = gettext.translation(DOMAIN, LOCALES, [code], fallback=True)


def language() -> str:
    return _catalogue.info().get("language", "en")


def _(message: str) -> str:
    # For an empty message, gettext would return the catalogue's header.
    return _catalogue.gettext(message) if message else ""


def ngettext(one: str, many: str, number: int) -> str:
    return _catalogue.ngettext(one, many, number).format(n=number)


def explain(message: MeiroError | Message | None) -> str:
    """An error or a message in the current language, with its values filled in. None gives no text."""
    if message is None:
        return ""
    values = {
        name: explain(value) if isinstance(value, MeiroError | Message) else value
        for name, value in message.values.items()
    }
    return _(message.template).format(**values)
