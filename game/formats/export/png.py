"""Drawing a maze as a PNG with square tiles, a green start and red goals."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from game.core.maze import MAX_SIDE, Maze
from game.core.tiles import GOAL, START, WALL
from game.formats.export.drawing import GOAL_COLOUR, INK, ROUTE_COLOUR, START_COLOUR, route_strokes
from game.formats.image.reader import COLUMNS_KEY

LARGEST_TILE, SMALLEST_TILE_WITH_LETTER = 24, 16  # pixels
USUAL_SIDE = 4096


def as_png(maze: Maze, route: str) -> bytes:
    longest = max(maze.width, maze.height)
    tile = min(LARGEST_TILE, max(USUAL_SIDE // longest, 2 if 2 * longest <= MAX_SIDE else 1))
    is_wall = bytes(code == ord(WALL) for code in range(256))
    image = Image.frombytes("P", (maze.width, maze.height), "".join(maze.rows).encode().translate(is_wall))
    image.putpalette(bytes.fromhex("ffffff" + INK[1:]))
    image = image.resize((maze.width * tile, maze.height * tile), Image.Resampling.NEAREST)
    draw, inset = ImageDraw.Draw(image), tile // 3
    for ends in route_strokes(maze, route):
        (top, left), (bottom, right) = sorted(ends)
        far = tile - 1 - inset
        draw.rectangle(
            (left * tile + inset, top * tile + inset, right * tile + far, bottom * tile + far), ROUTE_COLOUR
        )
    for symbol, colour, tiles in ((START, START_COLOUR, [maze.start]), (GOAL, GOAL_COLOUR, maze.goals)):
        for row, column in tiles:
            x, y = column * tile, row * tile
            draw.rectangle((x, y, x + tile - 1, y + tile - 1), colour)
            if tile >= SMALLEST_TILE_WITH_LETTER:
                draw.text(
                    (x + tile / 2, y + tile / 2), symbol, "white", ImageFont.load_default(tile * 0.75), "mm"
                )
    info, file = PngInfo(), BytesIO()
    info.add_text(COLUMNS_KEY, str(maze.width))
    image.save(file, "PNG", pnginfo=info)
    return file.getvalue()
