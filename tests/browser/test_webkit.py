"""A second engine, and the kin of the one on an iPhone. Playwright can't drive Debian's, so Selenium does."""

import os
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from game.cli import main
from game.core.run import daily_run
from tests.support import virtual_display

pytestmark = pytest.mark.sweep

ARROWS = {"U": Keys.UP, "D": Keys.DOWN, "L": Keys.LEFT, "R": Keys.RIGHT}


@pytest.fixture
def webkit(tmp_path):
    if not (driver := shutil.which("WebKitWebDriver")):
        reason = "needs WebKitWebDriver on the PATH"
        if os.environ.get("MEIRO_TEST_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)
    with virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "HOME": str(tmp_path)}
        with WebKitGTK(WebKitGTKOptions(), WebKitGTKService(driver, env=environment)) as browser:
            yield browser


def wait_for(browser, name, text):
    WebDriverWait(browser, 20).until(lambda _: browser.find_element(By.ID, name).text == text)


def walk(browser, route):
    ActionChains(browser).send_keys(*(ARROWS[move] for move in route)).perform()


@pytest.mark.parametrize("is_served", [False, True])
def test_the_daily_is_played_across_reloads(webkit, server, is_served):
    assert main(["site", "site", "--from", str(date.today() - timedelta(days=1)), "--days", "3"]) == 0
    run = daily_run(date.today())
    webkit.get(f"{server}site/" if is_served else Path("site/index.html").absolute().as_uri())
    wait_for(webkit, "par", str(run.par))
    walk(webkit, run.guide.route[:5])
    moves = str(run.replay(run.guide.route[:5]).moves)
    wait_for(webkit, "moves", moves)
    webkit.refresh()
    wait_for(webkit, "moves", moves)
    walk(webkit, run.guide.route[5:])
    wait_for(webkit, "stars", "★★★")
    webkit.refresh()
    wait_for(webkit, "stars", "★★★")
    assert webkit.find_element(By.ID, "streak").text.startswith("🔥1")
