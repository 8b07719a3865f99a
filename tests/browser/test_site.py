"""The site, visited from a file and from a subpath of a server."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from game.core.messages import no_progress
from game.core.run import daily_run
from game.play import sharing
from game.play.site import build_site
from tests.browser.player import DESKTOP
from tests.support import sampled

MONDAY, TUESDAY, WEDNESDAY = (date(2030, 4, day) for day in (1, 2, 3))


def noon(day):
    return datetime(day.year, day.month, day.day, 12, tzinfo=UTC)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    build_site(folder := tmp_path_factory.mktemp("site"), MONDAY, 3, no_progress)
    return folder


@pytest.fixture
def address(built, server):
    Path("games").mkdir()
    Path("games/meiro").symlink_to(built)
    return f"{server}games/meiro/"


def solve_daily(player, day):
    player.page.get_by_role("heading", name=f"Daily {day}").wait_for()
    run = daily_run(day)
    player.walk(run.guide.route)
    return run.replay(run.guide.route)


@pytest.mark.parametrize(
    ("zone", "day"), sampled([("Pacific/Auckland", WEDNESDAY), ("America/Los_Angeles", TUESDAY)], every=2)
)
def test_the_index_is_the_daily_of_the_visitors_own_date(visit, built, zone, day):
    player = visit((built / "index.html").as_uri(), DESKTOP | {"timezone_id": zone}, now=noon(TUESDAY))
    solve_daily(player, day)
    assert player.text("stars") == "★★★"


@pytest.mark.sweep
def test_the_result_is_the_windows_with_a_streak_and_a_link_to_the_day(visit, address, monkeypatch):
    player = visit(address, DESKTOP | {"timezone_id": "UTC"}, now=noon(WEDNESDAY))
    for day in (MONDAY, TUESDAY, WEDNESDAY):  # Monday's is begun too late to count for the streak.
        player.page.get_by_role("link", name=f"April {day.day}, 2030").click()
        run = solve_daily(player, day)
    monkeypatch.setattr(sharing, "SITE_ADDRESS", address)
    shared = player.shared()
    assert shared == sharing.daily_share_text(run.origin, run, [3, 3, 3, 0, 0, 0, 0], streak=2)
    assert shared.endswith(f"{address}?day=2030-04-03")


def test_past_the_last_day_it_says_so_and_offers_the_past(visit, address):
    player = visit(address, now=noon(date(2030, 6, 9)))
    assert "ended on April 3, 2030" in player.page.get_by_role("alert").text_content()
    player.page.get_by_role("button", name="Past days").click()
    assert player.page.locator("#days a[href]").count() == 3
    player.page.locator("#days a[href]").first.click()
    solve_daily(player, MONDAY)


@pytest.mark.parametrize("is_served", sampled([False, True], every=2))
def test_a_chapter_is_played_and_leads_back_to_the_index(visit, built, address, is_served):
    player = visit(address if is_served else (built / "index.html").as_uri(), now=noon(TUESDAY))
    player.page.get_by_role("button", name="Puzzles").click()
    player.page.get_by_role("link", name="10. Crates").click()
    player.page.locator("#chooser button").last.wait_for()
    assert player.page.locator("#chooser button").count() == 8
    player.page.get_by_role("link", name="Meiro").click()
    player.page.get_by_role("heading", name="Daily 2030-04").wait_for()


@pytest.mark.sweep
def test_midnight_takes_no_run_away_and_the_best_result_can_still_be_shared(visit, address):
    before = datetime(2030, 4, 1, 23, 58, tzinfo=UTC)
    player = visit(address, DESKTOP | {"timezone_id": "UTC"}, now=before)
    solve_daily(player, MONDAY)
    player.press("r", "h")
    player.page.clock.set_fixed_time(before + timedelta(minutes=4))
    player.page.reload()
    player.page.get_by_role("heading", name=f"Daily {MONDAY}").wait_for()
    assert player.shared().splitlines()[1:3] == ["⭐⭐⭐ 🐭🧀", "🟩⬜⬜⬜⬜⬜⬜ 🔥1"]
    player.page.get_by_role("link", name="Today").click()
    player.page.get_by_role("heading", name=f"Daily {TUESDAY}").wait_for()


@pytest.mark.sweep
@pytest.mark.parametrize(("asked", "day"), [("2030-04-03.", WEDNESDAY), ("2030-04-32", TUESDAY)])
def test_a_link_that_a_chat_has_spoilt_opens_a_day_that_counts(visit, address, asked, day):
    player = visit(f"{address}?day={asked}", DESKTOP | {"timezone_id": "UTC"}, now=noon(TUESDAY))
    solve_daily(player, day)
    assert player.text("streak").startswith("🔥1")
