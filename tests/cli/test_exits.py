"""Whatever fails around a command, its exit code keeps its meaning and there is no traceback."""

import errno
import io
import os
import subprocess
import sys
import tomllib
import tracemalloc
from pathlib import Path

import pytest

from game.cli import commands, main
from game.formats import grid
from game.formats.source import read_file
from tests.support import ROOT, meiro

MODULE, FUNCTION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]["meiro"].split(
    ":"
)
STARTS = {
    "checkout": f"import runpy; runpy.run_path({str(ROOT / 'main.py')!r}, run_name='__main__')",
    "installed": f"from {MODULE} import {FUNCTION}; sys.exit({FUNCTION}())",
}
needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and Linux's /dev/full")


@pytest.fixture(autouse=True)
def mazes(monkeypatch):
    Path("open.txt").write_text("S.G")
    Path("shut.txt").write_text("S#G")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("PYTHONUNBUFFERED", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)


def started(start, *arguments, before="", redirection=""):
    command = [sys.executable, "-c", f"import sys\n{before}\n{STARTS[start]}", *arguments]
    shell = ["sh", "-c", f'"$@" {redirection}', "sh"] if redirection else []
    return subprocess.run(shell + command, capture_output=True, text=True, check=False)


@needs_full_device
@pytest.mark.parametrize(
    ("start", "arguments", "redirection"),
    [
        ("checkout", "solve shut.txt", ">/dev/full"),  # This is short, so only the flush fails.
        ("installed", "--help", ">/dev/full"),
        ("installed", "generate --size 101x101", ">/dev/full"),
        ("checkout", "solve open.txt", ">&-"),
        ("installed", "solve -", "0>/dev/null"),
    ],
)
def test_a_stream_that_fails_gets_one_line(start, arguments, redirection):
    done = started(start, *arguments.split(), redirection=redirection)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot be" in done.stderr


@needs_full_device
@pytest.mark.parametrize(
    ("arguments", "redirection", "status"),
    [
        ("solve missing.txt", "2>&-", 2),
        ("solve missing.txt", "2>/dev/full", 2),
        ("export shut.txt out.txt --solution", ">&- 2>/dev/full", 1),
        ("export open.txt out.txt", "<&- >&- 2>&-", 0),
    ],
)
def test_a_stream_that_is_not_needed_changes_nothing(arguments, redirection, status):
    done = started("installed", *arguments.split(), redirection=redirection)
    assert (done.returncode, done.stdout) == (status, "")


def test_no_route_is_still_the_answer_once_the_reader_has_gone():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, ROOT / "main.py", "solve", "shut.txt"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("command", ["solve", "trace"])
@pytest.mark.parametrize(("platform", "status"), [("win32", 1), ("linux", 2)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch, command, platform, status):
    class Pipe(io.StringIO):
        def write(self, text):
            monkeypatch.setattr(sys, "platform", platform)  # no sooner, or imports would believe it
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Pipe())
    assert main([command, "shut.txt"]) == status


def test_redirected_japanese_survives_a_legacy_code_page(monkeypatch):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    main(["solve", "open.txt", "--lang", "ja"])
    main(["solve", "迷路.txt"])
    assert "手" in sys.stdout.buffer.getvalue().decode()
    assert "迷路.txt" in sys.stderr.buffer.getvalue().decode()


@pytest.mark.parametrize("start", STARTS)
def test_ctrl_c_during_the_imports_is_quiet(start):
    hook = """
def interrupt(event, details):
    if event == "import" and details[0].startswith("game.core"):
        raise KeyboardInterrupt
sys.addaudithook(interrupt)"""
    done = started(start, "generate", before=hook)
    assert (done.returncode, done.stderr) == (130, "")


def test_an_older_python_gets_a_sentence():
    done = started("checkout", "generate", before="import runpy, pkgutil; sys.version_info = (3, 9, 2)")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "3.11 or newer" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses a folder for any user")
def test_the_home_of_an_unknown_user_gets_one_line():
    done = meiro("records", env=os.environ | {"MEIRO_HOME": "~nobody-here/x"})
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "MEIRO_HOME" in done.stderr


@pytest.mark.parametrize(
    ("error", "status", "told"),
    [
        (MemoryError(), 2, "meiro: there is not enough memory"),
        (OSError(errno.EIO, "Input/output error", "disk"), 2, "meiro: disk: Input/output error"),
        (KeyError("bug"), 70, "Traceback"),
    ],
)
def test_no_failure_passes_for_no_route(monkeypatch, capsys, error, status, told):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(commands.solving, "solve", fail)
    assert main(["solve", "open.txt"]) == status
    assert capsys.readouterr().err.startswith(told)


def test_a_small_file_takes_little_memory_to_read():
    tracemalloc.start()
    data, peak = read_file(Path("open.txt")), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert data == b"S.G"
    assert peak < 2**20


def test_a_pipe_is_read_no_further_than_the_limit(monkeypatch, capsys):
    monkeypatch.setattr(grid, "MAX_BYTES", 2**20)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"." * 2**22)))
    assert main(["solve", "-"]) == 2
    assert "too large" in capsys.readouterr().err
    assert sys.stdin.buffer.tell() < 2**21
