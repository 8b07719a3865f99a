"""The languages that the user has chosen in the operating system."""

import ctypes
import locale
import os
import re
import subprocess
import sys
from functools import cache


def preferred_languages() -> list[str]:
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
