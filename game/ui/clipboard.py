"""Text to and from the clipboard."""

import sys
import warnings
from contextlib import suppress

import pygame

# SCRAP_TEXT raises under X11. On Windows this type is CF_UNICODETEXT, whatever its name says.
TEXT = "text/plain;charset=utf-8"
ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"


def copy(text: str) -> bool:
    # pygame-ce deprecates these calls, but pygame has no others.
    with warnings.catch_warnings(action="ignore"), suppress(pygame.error):
        pygame.scrap.init()
        pygame.scrap.put(TEXT, (text + "\0").encode(ENCODING))
        return True
    return False


def paste() -> str:
    with warnings.catch_warnings(action="ignore"), suppress(pygame.error):
        pygame.scrap.init()
        return (pygame.scrap.get(TEXT) or b"").decode(ENCODING, errors="replace").partition("\0")[0]
    return ""
