import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.messages import MeiroError
from game.core.replays import MOST_MOVES, SharedReplay, encode_replay, find_replay, split_title

REPLAY = SharedReplay("1215NM79D", "迷路 *one*", "UURRDDLL" * 9)
DECORATIONS = {
    "wrapped": lambda text: "\r\n".join(textwrap.wrap(text, 7)),
    "quoted": lambda text: textwrap.indent(textwrap.fill(text, 20), "> "),
    "quoted in HTML": lambda text: textwrap.indent(textwrap.fill(text, 20), "&gt; "),
    "chatted about": lambda text: f"Ann 12:30 rply1 soon\n**||{text}||** (edited) 2 likes",
    "with other dashes": lambda text: text.replace("-", "\u200b–").lower(),
    "at full width": lambda text: "".join(chr(ord(char) + 0xFEE0) for char in text),
}


@given(st.text(max_size=40), st.text("UDLR"))
def test_any_title_and_route_come_back(title, route):
    replay = SharedReplay("1215NM79D", title, route)
    assert find_replay(encode_replay(replay)) == replay


@pytest.mark.parametrize("name", DECORATIONS)
def test_a_chat_program_does_no_harm(name):
    assert find_replay(DECORATIONS[name](encode_replay(REPLAY))) == REPLAY


def test_a_replay_that_is_cut_or_changed_is_refused():
    text = encode_replay(REPLAY)
    for at in range(len("RPLY1-"), len(text)):
        for spoilt in (text[:at], text[:at] + ("7" if text[at] != "7" else "8") + text[at + 1 :]):
            with pytest.raises(MeiroError, match="cut short"):
                find_replay(spoilt)
    with pytest.raises(MeiroError, match="newer"):
        find_replay(text.replace("RPLY1", "RPLY2"))


def test_the_longest_run_is_sent_and_a_longer_one_is_refused():
    longest = REPLAY._replace(route="UD" * (MOST_MOVES // 2))
    assert find_replay(encode_replay(longest)) == longest
    with pytest.raises(MeiroError, match="too long"):
        encode_replay(longest._replace(route=longest.route + "U"))


def test_a_title_is_read_from_a_wrapped_heading():
    assert split_title("> Meiro · Two · or\n> three · ★★☆\n> rest") == ("Two · or three", "\n> rest")
    assert split_title("S.G") == ("", "S.G")
