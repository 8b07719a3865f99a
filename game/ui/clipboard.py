"""Text to and from the clipboard."""

import sys
from contextlib import suppress

import pygame

# SCRAP_TEXT raises under X11. On Windows this type is CF_UNICODETEXT, whatever its name says.
TEXT = "text/plain;charset=utf-8"
ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"


def copy(text: str) -> bool:
    with suppress(pygame.error):
        if hasattr(pygame.scrap, "put_text"):  # pygame-ce, whose older calls need `display.set_mode`
            pygame.scrap.put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(TEXT, (text + "\0").encode(ENCODING))
        return True
    return False


def paste() -> str:
    with suppress(pygame.error, UnicodeDecodeError):
        if hasattr(pygame.scrap, "get_text"):
            return str(pygame.scrap.get_text())
        pygame.scrap.init()
        return (pygame.scrap.get(TEXT) or b"").decode(ENCODING, errors="replace").partition("\0")[0]
    return ""
