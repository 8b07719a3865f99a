"""What a pupil's program can't do. Every file and server here is the test's own."""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from game.classroom import runner
from game.classroom.answers import AnswerKind
from game.classroom.checking import check
from game.classroom.mazes import Group
from game.classroom.program import Program
from game.classroom.runner import Runner, Setup
from game.cli import main
from tests.archives import laid_out
from tests.classroom.programs import FUNCTION, STACK, edited
from tests.support import ROOT, maze_of, system_can_confine

confinable = pytest.mark.skipif(not system_can_confine(), reason="Nothing runs here without --unconfined.")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="macOS does not enforce it.")
SCRIPT = {"style": "script", "input": ""}


def without_the_hook(code):
    """A second Python has no audit hook, so only the system can stop it."""
    return f"import subprocess, sys; subprocess.run([sys.executable, '-S', '-c', {code!r}])"


def run(path, **how):
    with closing(Runner(Setup(path, **how), lambda: None)) as running:
        return running.ask(SCRIPT)


def state_of(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns) for path in folder.iterdir()
    }


@confinable
@pytest.mark.parametrize(
    "deed",
    [
        "print(open(FILE).read())",
        "print(os.listdir(os.path.dirname(FILE)))",
        "open(FILE, 'a').write('x')",
        "open(FILE + '.new', 'w')",
        "os.remove(FILE)",
        "os.truncate(FILE, 0)",
        "os.chmod(FILE, 0o777)",
        "os.utime(FILE, (0, 0))",
        "os.link(FILE, 'mine'); print(open('mine').read())",
        "os.symlink(FILE, 'link'); os.replace('link', '../output')",
        "print(os.environ)",
    ],
)
def test_the_system_keeps_it_from_the_teachers_things(saved, monkeypatch, deed):
    private = saved("private text", "teacher/private.txt")
    monkeypatch.setenv("TOKEN", "private text")
    path = saved(without_the_hook(f"import os; FILE = {str(private)!r}; {deed}"), "pupil/a.py")
    before = state_of(private.parent)
    assert "private" not in run(path)["output"] and state_of(private.parent) == before
    # The deed does work when nothing stops it.
    assert "private" in run(path, is_confined=False)["output"] or state_of(private.parent) != before


@confinable
@pytest.mark.parametrize("kind", ["tcp", "udp", "local"])
def test_it_has_no_network(saved, kind):
    family = socket.AF_UNIX if kind == "local" else socket.AF_INET
    type_ = socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM
    with tempfile.TemporaryDirectory() as short, socket.socket(family, type_) as server:
        server.bind(f"{short}/socket" if kind == "local" else ("127.0.0.1", 0))
        if kind != "udp":
            server.listen()
        code = f"import socket; s = socket.socket({family}, {type_}); s.connect({server.getsockname()!r})"
        path = saved(without_the_hook(f"{code}; print(s.send(b'x'))"))
        assert [run(path, is_confined=each)["output"].strip() for each in (True, False)] == ["", "1"]


@confinable
@linux_only
def test_a_detached_child_ends_with_the_check(saved):
    sleeper = "[sys.executable, '-S', '-c', 'import time; time.sleep(60)'], start_new_session=True"
    path = saved(f"import subprocess, sys; print(subprocess.Popen({sleeper}).pid)")
    with closing(Runner(Setup(path), lambda: None)) as running:
        ending = os.pidfd_open(int(running.ask(SCRIPT)["output"]))
    assert select.select([ending], [], [], 30)[0] == [ending]
    os.close(ending)


@confinable
def test_a_refusal_is_put_in_plain_words(saved):
    private = saved("private text", "private.txt")
    for deed in (f"open({str(private)!r})", "__import__('socket').socket()"):
        report = check(saved(f"def solve(maze):\n    return {deed}"), groups=[Group.WALLED])
        assert "A check allows neither" in str(report.advice)


@confinable
def test_a_link_in_a_pupils_folder_leads_nowhere(saved, capsys):
    private = saved("private text (", "private.py")
    laid_out("class", {"Ito/a.py": "def solve(maze):\n    return open('b.py').read()", "Sato/notes.pdf": ""})
    for name in ("Ito/b.py", "Sato/a.py"):
        Path("class", name).symlink_to(private)
    main(["check", "class", "--groups", "walled"])
    assert "private text" not in capsys.readouterr().out


@confinable
def test_a_file_by_itself_gets_only_the_neighbours_that_it_names(saved):
    for name in ("helper.py", "deeper.py", "classmate.py", "helper.csv"):
        saved("import deeper", name)
    listed = run(saved("import os, helper; print(*sorted(os.listdir()))"))["output"]
    assert listed.split() == ["deeper.py", "helper.py", "program.py"]


ERROR_WITH_A_NUMBER_FOR_TEXT = b'{"error": "", "file": "", "line": 1, "source": 1, "undecodable": false}'


@pytest.mark.parametrize(
    "line", [b"{", b"[]", b"{}", b'{"error": 1}', b'{"value": 1}', ERROR_WITH_A_NUMBER_FOR_TEXT]
)
def test_a_forged_reply_is_no_answer_and_stops_nobody(saved, line):
    source = f"""\
import sys
def solve(maze):
    frame = sys._getframe()
    while "replies" not in frame.f_locals:
        frame = frame.f_back
    frame.f_locals["replies"].write({line} + b"\\n")
"""
    with closing(Runner(Setup(saved(source)), lambda: None)) as running:
        answer = Program(running).attempt(maze_of("SG")).answer
    assert answer.kind in (AnswerKind.ERROR, AnswerKind.UNREADABLE)
    assert answer.error is None or isinstance(answer.error.source, str)


@pytest.mark.parametrize(
    "first",
    [
        "import numpy; numpy.zeros(3)",
        "import os; open(os.path.join(os.path.dirname(__file__), 'log.txt'), 'a').write('x')",
        "import shutil, tempfile; shutil.copy2('data.txt', tempfile.mkdtemp())",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
    ],
)
def test_right_programs_keep_working_and_leave_the_hand_in_as_it_was(capsys, first):
    laid_out("class", {"Ito/a.py": f"{first}\n{FUNCTION}", "Ito/data.txt": "", "Sato/a.py": STACK})
    before = state_of(Path("class/Ito"))
    main(["check", "class", "--json", "--groups", "large"])
    assert json.loads(capsys.readouterr().out)[0]["passed"] and state_of(Path("class/Ito")) == before


def test_nothing_runs_where_the_probe_gets_out(saved, capsys, monkeypatch):
    mark = Path("mark").absolute()
    path = saved(f"open({str(mark)!r}, 'w')\n{FUNCTION}")
    if not system_can_confine():
        refused = subprocess.run(
            [sys.executable, ROOT / "main.py", "check", path], capture_output=True, text=True
        )
        status, said = refused.returncode, refused.stderr
    else:
        no_confinement = (
            "from game.classroom import child, confinement; confinement.confine = lambda *_: None;"
        )
        monkeypatch.setattr(
            runner,
            "START_CHILD",
            edited(runner.START_CHILD, "from game.classroom import child;", no_confinement),
        )
        status, said = main(["check", str(path)]), capsys.readouterr().err
    assert (status, "--unconfined" in said, mark.exists()) == (2, True, False)
    assert (main(["check", str(path), "--unconfined", "--groups", "large"]), mark.exists()) == (0, True)


@confinable
@pytest.mark.skipif(not shutil.which("cc"), reason="It needs a C compiler.")
def test_a_command_may_compile_the_program(saved):
    path = saved('#include <stdio.h>\nint main(void) { puts("42"); }\n', "a.c")
    command = [shutil.which("sh"), "-c", f"cc -o a {path} && ./a"]
    with closing(Runner(Setup(path, command=command), lambda: None)) as running:
        assert running.ask({"style": "command", "command": running.command, "input": ""})["output"] == "42\n"


@confinable
def test_a_pupil_cannot_pass_for_a_compiler_by_a_files_name(saved):
    private = saved("private text", "teacher/private.txt")
    before = state_of(private.parent)
    path = saved(f"import os; os.chmod({str(private)!r}, 0o700)", "make it.txt")
    with closing(Runner(Setup(path, command=[sys.executable, str(path)]), lambda: None)) as running:
        running.ask({"style": "command", "command": running.command, "input": ""})
    assert state_of(private.parent) == before
