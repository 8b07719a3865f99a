import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import DESKTOP, Player


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("google-chrome") or shutil.which("chromium")
    if not program:
        reason = "needs chromium or google-chrome on the PATH"
        if os.environ.get("MEIRO_TEST_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path):
    """The address at which the test's folder is served."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path)) as served:
        Thread(target=served.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{served.server_port}/"
        served.shutdown()


@pytest.fixture
def visit(chromium):
    """Opens an address. Any error in the console fails the test, and so does a request to another place."""
    players, contexts = [], []

    def open_address(address, device=DESKTOP, now=None, beside=None):
        contexts.append(beside.page.context if beside else chromium.new_context(**device))
        player = Player(contexts[-1].new_page())
        players.append((player, address.rpartition("/")[0]))
        if now:
            player.page.clock.set_fixed_time(now)
        elif device.get("has_touch"):  # so that a slow machine can't turn a swipe into a held finger
            player.page.clock.install(time=0)
            player.page.clock.pause_at(3600)
        player.page.goto(address)
        return player

    yield open_address
    for context in set(contexts):
        context.close()
    for player, folder in players:
        assert player.problems == []
        assert all(address.startswith((folder, "data:")) for address in player.requests)
