"""Learners' programs, right and wrong. Most are a right one with a slip made in it."""

FUNCTION = """\
from collections import deque

def solve(maze):
    height, width = len(maze), len(maze[0])
    for r in range(height):
        for c in range(width):
            if maze[r][c] == 'S':
                start = (r, c)
    seen = {start}
    queue = deque([[start]])
    while queue:
        path = queue.popleft()
        r, c = path[-1]
        if maze[r][c] == 'G':
            return len(path) - 1
        for dr, dc in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            y, x = r + dr, c + dc
            if 0 <= y < height and 0 <= x < width and maze[y][x] != 1 and (y, x) not in seen:
                seen.add((y, x))
                queue.append(path + [(y, x)])
    return None
"""
SCRIPT = """\
import sys

def solve(grid):
    dist = [[-1] * W for _ in range(H)]
    dist[sy][sx] = 0
    todo = [(sy, sx)]
    while todo:
        y, x = todo.pop(0)
        for v, u in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
            if 0 <= v < H and 0 <= u < W and grid[v][u] == '.' and dist[v][u] < 0:
                dist[v][u] = dist[y][x] + 1
                todo.append((v, u))
    return dist[gy][gx]

read = input
H, W = map(int, read().split())
sy, sx = (int(n) - 1 for n in read().split())
gy, gx = (int(n) - 1 for n in read().split())
print(solve([read() for _ in range(H)]))
"""
ENDS = """\
def search(maze, start, goal):
    todo, seen = [(*start, 0)], {tuple(start)}
    while todo:
        r, c, moves = todo.pop(0)
        if (r, c) == goal:
            return moves
        for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= y < len(maze) and 0 <= x < len(maze[0]) and maze[y][x] == 0 and (y, x) not in seen:
                seen.add((y, x))
                todo.append((y, x, moves + 1))
"""
MARKED = (
    SCRIPT.partition("read = input")[0].replace("== '.'", "!= '#'")
    + """\
H, W = map(int, input().split())
rows = [input() for _ in range(H)]
flat = ''.join(rows)
sy, sx = divmod(flat.index('S'), W)
gy, gx = divmod(flat.index('G'), W)
print(solve(rows))
"""
)
DIGITS = """\
H, W = map(int, input().split())
rows = [input() for _ in range(H)]
tiles, todo = {(0, 0): 1}, [(0, 0)]
while todo:
    y, x = todo.pop(0)
    for v, u in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
        if 0 <= v < H and 0 <= u < W and rows[v][u] == '1' and (v, u) not in tiles:
            tiles[v, u] = tiles[y, x] + 1
            todo.append((v, u))
print(tiles.get((H - 1, W - 1), -1))
"""
TRIAL = "print(solve([[1, 1, 1, 1], [1, 'S', 'G', 1], [1, 1, 1, 1]]))\n"
LETTERS = "''.join({(1, 0): 'D', (-1, 0): 'U', (0, 1): 'R', (0, -1): 'L'}[b[0] - a[0], b[1] - a[1]] "
LETTERS += "for a, b in zip(path, path[1:]))"


def edited(source, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def returning(answer):
    return edited(FUNCTION, "len(path) - 1", answer)


def in_main(source):
    """The script with its last five lines in a function."""
    head, first, rest = source.partition("read = input")
    body = "".join(f"    {line}\n" for line in (first + rest).splitlines())
    return f"{head}def main():\n    global H, W, sy, sx, gy, gx\n{body}"


STACK = edited(FUNCTION, "popleft", "pop")
STALE = edited(FUNCTION, "(maze):", "(maze, seen=set()):", "seen = {start}", "seen.add(start)")
ENDLESS = edited(FUNCTION, "queue.popleft()", "queue[0]")
MARKED_LATE = edited(
    FUNCTION, "seen.add((y, x))", "pass", "r, c = path[-1]", "r, c = path[-1]; seen.add((r, c))"
)
RECURSIVE = """\
def solve(maze):
    def walk(r, c):
        if not (0 <= r < len(maze) and 0 <= c < len(maze[0])) or maze[r][c] == 1:
            return None
        if maze[r][c] == 'G':
            return ''
        maze[r][c] = 1
        for letter, y, x in (('U', r - 1, c), ('L', r, c - 1), ('D', r + 1, c), ('R', r, c + 1)):
            if (rest := walk(y, x)) is not None:
                return letter + rest
    return next(walk(r, row.index('S')) for r, row in enumerate(maze) if 'S' in row)
"""
RECURSIVE_BFS = """\
def spread(floor, front, goal):
    if not front or goal in front:
        return 0 if front else float('inf')
    floor -= front
    return 1 + spread(floor, {z + step for z in front for step in (1, -1, 1j, -1j)} & floor, goal)

def solve(maze):
    tiles = {complex(r, c): tile for r, row in enumerate(maze) for c, tile in enumerate(row) if tile != 1}
    where = {tile: z for z, tile in tiles.items()}
    moves = spread(set(tiles), {where['S']}, where['G'])
    return -1 if moves == float('inf') else moves
"""

RIGHT_FUNCTIONS = {
    "tiles": returning("path"),
    "letters, and prints": returning(f"print(path) or {LETTERS}"),
    "deep recursion": RECURSIVE_BFS,
    "own trial and a pause": FUNCTION + "name = input('Name? ')\n" + TRIAL + "input()\nexit()\n",
    "own data file": FUNCTION + "print(solve(eval(open('maze.txt').read())))\n",
    "a wall that is set under the guard": edited(FUNCTION, "!= 1", "!= WALL")
    + f"if __name__ == '__main__':\n    WALL = 1\n    {TRIAL}",
    "a demonstration that fails": FUNCTION + "import absent\n",
    "makes a folder": "import os\nos.mkdir('log')\nopen('result', 'x').close()\nos.chdir('log')\n" + FUNCTION,
    "defined twice": STACK + TRIAL + FUNCTION,
}
RIGHT_SCRIPTS = {
    "own solve": SCRIPT,
    "guarded, with exit": in_main(SCRIPT) + "if __name__ == '__main__':\n    main()\n    exit()\n",
    "open(0)": edited(SCRIPT, "= input", "= open(0).readline"),
    "/dev/stdin": edited(
        SCRIPT, "= input", "= open('/dev/stdin' if sys.platform != 'win32' else 0).readline"
    ),
    "bytes": edited(SCRIPT, "= input", "= lambda: sys.stdin.buffer.readline().decode()"),
    "prompts": edited(SCRIPT, "= input", "= lambda: input('> ')"),
    "signal": "import signal\nsignal.signal(signal.SIGINT, signal.SIG_DFL)\n" + SCRIPT,
    "open pool": in_main(SCRIPT)
    + "from concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor()\npool.submit(main)\n",
    "waits for Enter": SCRIPT + "print('Done.')\ninput('Press Enter')\n",
    "thread": in_main(SCRIPT) + "import threading\nthreading.Thread(target=main).start()\n",
}
WRONG = {
    "stack/function": STACK,
    "stack/recursive": RECURSIVE,
    "stack/nearest to G first": edited(
        FUNCTION,
        "    seen = {start}",
        "    seen = {start}; (goal,) = [(r, row.index('G')) for r, row in enumerate(maze) if 'G' in row]",
        "path = queue.popleft()",
        "path = min(queue, key=lambda p: len(p) + 3 * sum(abs(a - b) for a, b in zip(p[-1], goal)))\n"
        "        queue.remove(path)",
    ),
    "stack/script": edited(SCRIPT, "pop(0)", "pop()"),
    "off-by-one/function": returning("len(path)"),
    "off-by-one/script": edited(SCRIPT, "return dist[gy][gx]", "return dist[gy][gx] - 1"),
    "swapped/sizes": edited(FUNCTION, "height, width =", "width, height ="),
    "swapped/tiles": returning("[(x, y) for y, x in path]"),
    "swapped/ends": edited(SCRIPT, "sy, sx = (", "sx, sy = (", "gy, gx = (", "gx, gy = ("),
    "diagonal/count": edited(FUNCTION, "(0, -1)]", "(0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]"),
    "diagonal/route": edited(returning("path"), "(0, -1)]", "(0, -1), (1, 1), (-1, -1)]"),
    "diagonal/mistyped": edited(SCRIPT, "(y, x - 1))", "(y - 1, x - 1))"),
    "wraps/negative": edited(FUNCTION, "0 <= y < height and 0 <= x", "-height <= y < height and -width <= x"),
    "wraps/unchecked": edited(SCRIPT, "0 <= v < H and 0 <= u < W and ", ""),
    "no-route/zero": edited(FUNCTION, "return None", "return 0"),
    "no-route/raises": edited(FUNCTION, "while queue", "while True"),
    "stale/default": STALE,
    "stale/after its own trial": STALE + TRIAL,
    "bad-route/backwards": returning("path[::-1]"),
    "bad-route/all visited": returning("sorted(seen)"),
    "crash/name": edited(FUNCTION, "path[-1]", "pth[-1]"),
    "crash/script": edited(SCRIPT, "todo.append((v, u))", "todo.append(v, u)"),
    "counts-tiles/all visited": returning("len(seen) - 1"),
    "other/true": returning("True"),
    "other/three ways": edited(FUNCTION, ", (0, -1)]", "]"),
    "other/words": edited(SCRIPT, "print(", "print('moves:', "),
}
SLOW = {
    "slow/endless": ENDLESS + TRIAL,
    "slow/endless script": edited(SCRIPT, "todo.pop(0)", "todo[0]", "dist[v][u] < 0", "False"),
    "slow/marked late": MARKED_LATE,
    "slow/recursion": edited(RECURSIVE, "maze[r][c] = 1", "pass"),
    "no-route/endless": edited(FUNCTION, "return None", "while True: pass"),
}
