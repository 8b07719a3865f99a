from datetime import date
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core import codes
from game.core.codes import CODE_KINDS, SECOND_TILE_BITS, CustomCode, PuzzleCode
from game.core.generate import recipe as recipe_module
from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.edition2.puzzles import PUZZLE_KINDS
from game.core.generate.recipe import LEVELS, MAX_SEED, Puzzle, Recipe, daily_recipe
from game.core.messages import MeiroError
from game.core.tiles import KINDS
from game.formats.opening import open_code
from game.play.daily import streak
from tests.support import RELEASED


def plans_up_to(side, extras):
    sides = st.integers(2, side // 2).map(lambda half: 2 * half + 1)
    loops = st.integers(0, 1000).map(lambda n: n / 1000)
    return st.builds(Plan, sides, sides, st.sampled_from(list(GENERATORS)), loops, extras)


plans = plans_up_to(8191, st.just(frozenset())) | plans_up_to(
    1023, st.frozensets(st.sampled_from([kind.id for kind in KINDS if kind.version == 1]))
)
seeds, editions = st.integers(0, MAX_SEED), st.sampled_from([1, 2])
puzzles = st.builds(Puzzle, st.sampled_from(PUZZLE_KINDS), st.integers(1, 5))
recipes = st.one_of(
    st.builds(Recipe.of, st.sampled_from(list(LEVELS)), seeds, editions),
    st.builds(Recipe.of, puzzles, seeds, st.sampled_from([2, None])),
    st.builds(Recipe.of, plans, seeds, editions, st.booleans()),
)
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
GOLDEN = {
    "100-000-12M": "fc8f6bbae3c2",
    "13Z-ZZZ-ZEQ": "21b364ace29c",
    "12K-BGB-3HX": "ac48e1af94c8",
    "1P0-190-0S7-T00-002-DS9": "1bd9a2f065c5",
    "1H0-0Z0-0N9-CF0-000-5NK": "6c5853cec368",
}


@pytest.mark.parametrize(("code", "digest"), GOLDEN.items())
def test_a_code_names_its_maze_for_ever(code, digest):
    assert sha256(str(codes.decode(code).build()).encode()).hexdigest()[:12] == digest


@given(recipes)
def test_a_code_is_read_back_however_it_is_typed(recipe):
    code = codes.encode(recipe)
    for typed in (
        code,
        code.lower(),
        f" {code.replace('-', ' ')}\n",
        code.translate(FULL_WIDTH).replace("－", "ー"),
        code.replace("0", "O").replace("1", "l"),
    ):
        assert codes.decode(typed) == recipe


@pytest.mark.parametrize("code", GOLDEN)
def test_every_wrong_digit_and_every_swap_is_caught(code):
    digits = code.replace("-", "")
    typos = {digits[:at] + other + digits[at + 1 :] for at in range(len(digits)) for other in codes.DIGITS}
    typos |= {digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :] for at in range(len(digits) - 1)}
    for typo in typos - {digits}:
        with pytest.raises(MeiroError, match="typo"):
            codes.decode(typo)


@pytest.fixture
def made_up(monkeypatch):
    """A new puzzle and a new tile of Custom. The puzzle goes first, where it would shift every other."""
    for name in ("PUZZLE_KINDS", "ALL_PUZZLE_KINDS"):
        monkeypatch.setattr(recipe_module, name, ("bridges", *getattr(recipe_module, name)))
    return [
        Recipe(Puzzle("bridges", 3), 5, edition=2),
        Recipe(Plan(9, 9, "prim", tile_kinds=frozenset({"ice", "bridges"})), 5, edition=2),
    ]


def test_a_kind_without_a_row_gets_no_code_rather_than_that_of_another_maze(made_up):
    for recipe in made_up:
        with pytest.raises(LookupError, match="no row"):
            codes.encode(recipe)


def test_rows_for_a_new_kind_change_no_released_code(monkeypatch, request):
    files = [RELEASED / release / "codes.txt" for release in ("release1", "release2")]
    released = [line.split()[1] for file in files for line in file.read_text("utf-8").splitlines()]
    named = [codes.decode(code) for code in released]

    recipes = request.getfixturevalue("made_up")
    version = codes.LATEST_VERSION + 1
    monkeypatch.setitem(CODE_KINDS, (version, "0"), PuzzleCode("bridges", edition=2))
    monkeypatch.setitem(CODE_KINDS, (version, "1"), CustomCode("prim", ("bridges", *SECOND_TILE_BITS)))

    for recipe in recipes:
        code = codes.encode(recipe)
        assert (code[0], codes.decode(code)) == (str(version), recipe)
    assert [codes.decode(code) for code in released] == named
    assert [codes.encode(each) for each in named] == released


def test_a_code_of_a_later_version_asks_for_an_update():
    body = f"{codes.LATEST_VERSION + 1}000001"
    code = body + codes._check(body)
    with pytest.raises(MeiroError, match="newer"):
        codes.decode(code)


@pytest.mark.parametrize("dash", ["-", " ", "", "ー"])
@pytest.mark.parametrize(
    "recipe", [Recipe("hard", 5, edition=1), Recipe("hard", 5, 2), Recipe.of(Plan(9, 9), 5, fog=True)]
)
def test_a_code_is_found_in_a_message(recipe, dash):
    code = codes.encode(recipe).replace("-", dash)
    assert codes.decode(codes.find(f"Meiro · Daily 2030-01-31\nコード：{code}だよ")) == recipe


def test_a_typo_in_a_message_is_called_one():
    with pytest.raises(MeiroError, match="typo"):
        codes.decode(codes.find("108 moves, par 108\nCode: 100-000-737"))


def test_the_code_of_a_recent_daily_maze_opens_as_that_day():
    assert open_code(codes.encode(daily_recipe(date.today()))).origin.name == date.today().isoformat()


def test_the_daily_maze_follows_from_the_date_alone():
    assert codes.encode(daily_recipe(date(2030, 1, 31), 1)) == "12K-BGB-3HX"


@pytest.mark.parametrize(
    ("days", "length"), [([], 0), ([10], 1), ([9], 1), ([8], 0), ([7, 8, 9], 3), ([6, 8, 9, 10], 3)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days, length):
    assert streak({date(2030, 1, day) for day in days}, today=date(2030, 1, 10)) == length
