"""Windows and macOS, simulated. tests/ui/test_platform_window.py covers the window."""

import ctypes
import locale
import subprocess
import sys
from itertools import product
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from game.i18n import translations
from game.i18n.translations import system_language
from tests.support import ROOT


@pytest.fixture
def desktop(monkeypatch):
    """As when started by a double click, with no variable that names a language."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    translations._display_languages.cache_clear()
    yield
    translations._display_languages.cache_clear()


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        (b'(\n    "ja-JP",\n    "en-JP"\n)\n', "ja"),
        (b'(\n    "en-JP",\n    "ja-JP"\n)\n', "en"),
        (b'(\n    "zh-Hans-CN",\n    ja\n)\n', "ja"),
        (b"", "en"),
    ],
)
def test_started_from_finder_it_speaks_a_preferred_language(desktop, monkeypatch, listed, expected):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(locale, "setlocale", lambda category: "UTF-8")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=listed))
    assert system_language() == expected


@pytest.mark.parametrize(
    ("display", "formats", "expected"),
    [
        (0x411, "English_United States.1252", "ja"),
        (0x409, "Japanese_Japan.932", "en"),
        (0x1400, "Japanese_Japan.932", "ja"),  # a language with no number of its own
    ],
)
def test_on_windows_the_display_language_comes_first(desktop, monkeypatch, display, formats, expected):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(locale, "setlocale", lambda category: formats)
    monkeypatch.setattr(
        ctypes, "CDLL", lambda name: SimpleNamespace(GetUserDefaultUILanguage=lambda: display)
    )
    assert system_language() == expected


def test_every_system_gets_one_pygame_that_has_a_wheel():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    both = [Requirement(line) for line in lines if line.startswith("pygame")]
    systems = [("win32", "AMD64"), ("win32", "ARM64"), ("darwin", "arm64"), ("linux", "aarch64")]
    for python, (system, machine) in product(("3.11", "3.13", "3.14"), systems):
        environment = {"python_version": python, "sys_platform": system, "platform_machine": machine}
        chosen = [each.name for each in both if each.marker.evaluate(environment)]
        assert chosen == ["pygame-ce" if python == "3.14" or machine == "ARM64" else "pygame"]
