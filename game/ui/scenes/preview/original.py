"""The picture that a maze was read from, to be compared with the maze."""

import pygame
from pygame import Rect

from game.formats.reading import PICTURE
from game.formats.source import Source
from game.ui.canvas import Canvas

MAX_SIDE = 2000  # pixels; half of a large screen shows no more
BACKDROP = (150, 150, 150)  # Both black and white walls show on it, where the picture is transparent.
CRISP_FROM = 3  # A picture that is enlarged this many times keeps square pixels.


class Original:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = self._scaled = surface

    def draw(self, canvas: Canvas, area: Rect) -> None:
        box = self._surface.get_rect().fit(canvas.pixels(area))
        if self._scaled.get_size() != box.size:
            is_crisp = box.width >= CRISP_FROM * self._surface.get_width()
            scale = pygame.transform.scale if is_crisp else pygame.transform.smoothscale
            self._scaled = scale(self._surface, box.size)
        canvas.surface.fill(BACKDROP, box)
        canvas.surface.blit(self._scaled, box)


def load_original(source: Source) -> Original | None:
    """Return None if the source is not a picture. This may be slow, and is safe to call on a thread."""
    if not PICTURE.match(source.data):
        return None
    from game.formats.image.reader import load_picture  # Only pictures need Pillow, which is slow to import.

    image = load_picture(source.data).convert("RGBA")
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    return Original(pygame.image.frombytes(image.tobytes(), image.size, "RGBA"))
