import gettext
import re

import pytest
from babel.messages.pofile import read_po
from fontTools.ttLib import TTFont

from game.assets import ASSETS
from game.cli import main
from game.i18n.translations import DOMAIN, LANGUAGES, LOCALES, system_language
from scripts.update_translations import source_messages
from tests.support import ROOT


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return sorted(re.findall(r"\{.*?\}|%\(\w+\)\w|%[sr]", text))


@pytest.fixture(scope="module")
def japanese():
    with (LOCALES / "ja" / "LC_MESSAGES" / f"{DOMAIN}.po").open("rb") as file:
        return {message.id: forms(message.string)[0] for message in read_po(file) if message.id}


def test_every_message_is_translated_and_compiled(japanese):
    assert set(japanese) == {message.id for message in source_messages() if message.id}
    compiled = gettext.translation(DOMAIN, LOCALES, ["ja"])
    for message, translation in japanese.items():
        has_words = re.search("[a-z]", re.sub("{.*?}", "", forms(message)[0]), re.IGNORECASE)
        assert not (has_words and translation.isascii()), message
        assert placeholders(translation) == placeholders(forms(message)[0]), message
        assert translation == (
            compiled.gettext(message) if isinstance(message, str) else compiled.ngettext(*message, 2)
        )


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_font_has_every_glyph(japanese, weight):
    sources = (path.read_text("utf-8") for path in (ROOT / "game" / "ui").rglob("*.py"))
    text = "".join([*japanese.values(), *LANGUAGES.values(), *sources]).replace("\n", "")
    with TTFont(ASSETS / "font" / f"BIZUDPGothic-{weight}.ttf") as font:
        assert {char for char in text if ord(char) not in font.getBestCmap()} == set()


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:ja:en"}, "ja"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--lang ja solve missing", "見つかりません"),
        ("solve --lang ja", "必要です"),
        ("records --lang=ja", "まだ"),
    ],
)
def test_commands_speak_japanese(capsys, arguments, expected):
    main(arguments.split())
    assert expected in "".join(capsys.readouterr())


def test_json_is_never_translated(capsys, tmp_path):
    (tmp_path / "maze").write_text("S.G")
    main(["--lang", "ja", "solve", str(tmp_path / "maze"), "--json"])
    assert capsys.readouterr().out == '{"moves": 2, "route": "RR"}\n'
