"""Chooses the language and translates messages into it."""

import ctypes
import gettext
import locale
import os
import re
import subprocess
import sys
from functools import cache

from game.assets import ASSETS
from game.core.messages import MeiroError, Message

LANGUAGES = {"en": "English", "ja": "日本語"}
DOMAIN, LOCALES = "meiro", ASSETS / "locale"

_catalogue = gettext.NullTranslations()


def system_language() -> str:
    codes = (name[:2].lower() for name in _preferred_languages())
    return next((code for code in codes if code in LANGUAGES), "en")


def _preferred_languages() -> list[str]:
    """Return names such as "ja_JP.UTF-8", "ja-JP" or "Japanese_Japan", the most preferred first."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return names.split(":")
    # Windows sets none of those variables, and macOS sets them only in a terminal.
    return [*_display_languages(), locale.setlocale(locale.LC_CTYPE)]


@cache
def _display_languages() -> list[str]:
    if sys.platform == "win32":
        # The locale follows the format of dates and numbers, which may be another country's.
        return [locale.windows_locale.get(ctypes.CDLL("kernel32").GetUserDefaultUILanguage() & 0xFFFF, "")]
    if sys.platform == "darwin":
        listed = subprocess.run(["/usr/bin/defaults", "read", "-g", "AppleLanguages"], capture_output=True)
        return re.findall(r"[\w-]+", listed.stdout.decode())
    return []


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
