"""Plays a page with real key and touch events."""

from functools import cached_property

from game.core.rules import MOVES

ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
DESKTOP = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
PHONE = DESKTOP | {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Player:
    def __init__(self, page):
        self.page, self.problems, self.requests = page, [], []
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", lambda message: self.problems.append(message.text))
        page.on("request", lambda request: self.requests.append(request.url))

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def walk(self, route):
        self.press(*(ARROWS[move] for move in route))

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def swipe(self, move, lifts=True):
        down, right = MOVES[move]
        self.touch("touchStart", (180, 250))
        for pixels in (30, 60, 120):
            self.touch("touchMove", (180 + right * pixels, 250 + down * pixels))
        if lifts:
            self.touch("touchEnd")

    def drag(self, strokes, pixels=40, at=(180, 300), milliseconds=0):
        """One touch, with a stroke of so many pixels and milliseconds for each move."""
        x, y = at
        self.touch("touchStart", at)
        for down, right in map(MOVES.get, strokes):
            self.page.clock.run_for(milliseconds)
            for _ in range(3):
                x, y = x + right * pixels / 3, y + down * pixels / 3
                self.touch("touchMove", (x, y))
        self.touch("touchEnd")

    def shared(self):
        """The text that Share hands to the system."""
        self.page.evaluate("() => { navigator.share = async (data) => { window.shared = data.text } }")
        self.press("c")
        return self.page.evaluate("window.shared")

    def text(self, name):
        return self.page.locator(f"#{name}").text_content()

    @property
    def status(self):
        return self.page.get_by_role("status").text_content()

    def tiles(self, selector):
        """Where the elements are drawn on the board."""
        script = """all => all.map(element => new DOMMatrix(getComputedStyle(element).transform))
            .map(matrix => [matrix.f, matrix.e])"""
        return sorted(map(tuple, self.page.eval_on_selector_all(selector, script)))

    def can_see(self, selector):
        box, view = self.page.locator(selector).bounding_box(), self.page.viewport_size
        is_within_width = 0 <= box["x"] <= view["width"] - box["width"]
        return is_within_width and 0 <= box["y"] <= view["height"] - box["height"]
