import pytest

from game.i18n.phrases import clock_text


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0:00"), (59.9, "0:59"), (3599, "59:59"), (3600, "1:00:00"), (7384, "2:03:04")]
)
def test_the_clock_gains_hours_only_when_it_needs_them(seconds, text):
    assert clock_text(seconds) == text
