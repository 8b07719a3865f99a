import os
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from game.classroom import child, process_group, runner
from game.classroom.checking import Cancelled, check
from game.classroom.mazes import Group
from game.classroom.program import Program
from game.classroom.runner import Runner, Setup
from tests.classroom import programs
from tests.classroom.programs import ENDLESS, FUNCTION, edited
from tests.support import ROOT, maze_of

SCRIPT = {"style": "script", "input": ""}


def run(path, times=1):
    with closing(Runner(Setup(path), lambda: None)) as running:
        return [running.ask(SCRIPT) for _ in range(times)][-1]


def test_it_runs_in_a_temporary_folder_that_is_removed(saved, tmp_path):
    folder = Path(run(saved("import os; open('mess', 'w'); print(os.getcwd())"))["output"].strip())
    assert folder.is_absolute() and not folder.exists() and not (tmp_path / "mess").exists()


def test_endless_printing_is_stopped_each_time(saved, monkeypatch):
    monkeypatch.setattr(runner, "MAX_OUTPUT", 10_000)
    assert run(saved("while True: print('x' * 99)"), times=2)["limit"] == "output"


@pytest.mark.skipif(sys.platform == "win32", reason="There the job refuses the memory.")
def test_too_much_memory_is_stopped(saved, monkeypatch):
    monkeypatch.setattr(runner, "MAX_MEMORY", 50 * 2**20)
    assert run(saved("import time; kept = b'x' * 60 * 2**20; time.sleep(60)"))["limit"] == "memory"


def test_sleeping_for_ever_is_stopped(saved, short_limits):
    assert run(saved("import time; time.sleep(60)"))["limit"] == "time"


def test_the_processes_that_it_starts_end_with_it(saved):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        code = f"import socket, time; s = socket.create_connection({server.getsockname()}); time.sleep(60)"
        path = saved(f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {code!r}])")
        with closing(Runner(Setup(path, is_confined=False), lambda: None)) as running:
            running.ask(SCRIPT)
            connection = server.accept()[0]
        with connection, pytest.raises((ConnectionResetError, EOFError)):
            connection.settimeout(30)
            if not connection.recv(1):
                raise EOFError


@pytest.mark.skipif(sys.platform == "win32", reason="There the job ends with its last handle.")
def test_a_program_ends_when_meiro_is_killed(saved):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        # A long sum holds Python's lock, so no thread of the program's own process could end it.
        path = saved(
            f"import socket; s = socket.create_connection({server.getsockname()}); sum(range(10**10))"
        )
        with subprocess.Popen(
            [sys.executable, str(ROOT / "main.py"), "check", str(path), "--unconfined"],
            env=os.environ | {"TMPDIR": str(path.parent)},
        ) as meiro:
            connection = server.accept()[0]
            meiro.kill()
        with connection:
            connection.settimeout(30)
            assert connection.recv(1) == b""


@pytest.mark.parametrize("name", ["game", "pytest"])
def test_its_own_file_comes_before_an_installed_package(saved, name):
    saved(FUNCTION, f"{name}.py")
    assert check(saved(f"from {name} import solve"), groups=[Group.WALLED]).passed


@pytest.mark.parametrize("method", ["spawn", None])
def test_a_pool_of_processes_works_each_time(saved, method):
    source = f"""\
import multiprocessing
def double(n):
    return 2 * n
def solve(maze):
    with multiprocessing.get_context({method!r}).Pool(1) as pool:
        return pool.apply(double, [21])
if __name__ == '__main__':
    print(solve([]))
"""
    assert run(saved(source), times=2)["output"].strip() == "42"
    with closing(Runner(Setup(saved(source)), lambda: None)) as running:
        program = Program(running)
        assert [program.attempt(maze_of("SG")).answer.moves for _ in range(2)] == [42, 42]


def test_a_script_may_end_its_own_process(saved):
    source = edited(programs.SCRIPT, "range(H)]))", "range(H)]), flush=True); import os; os._exit(0)")
    assert check(saved(source), groups=[Group.LARGE]).passed


def test_a_check_can_be_cancelled(saved):
    asked = []
    with pytest.raises(Cancelled):
        check(saved(ENDLESS), cancelled=lambda: asked.append(1) or len(asked) > 3)


def test_meiro_itself_can_be_the_child_as_in_a_portable_build(saved, monkeypatch):
    monkeypatch.setattr(runner, "child_command", lambda: [sys.executable, str(ROOT / "main.py"), child.FLAG])
    assert run(saved("print(6 * 7)"))["output"].strip() == "42"


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("ps"), reason="It needs both.")
def test_ps_agrees_with_proc():
    code = "kept = b'x' * 30 * 2**20; print(flush=True); input()"
    group = process_group.ProcessGroup([sys.executable, "-c", code], stdin=-1, stdout=-1)
    with group.process as process:
        process.stdout.readline()
        (by_ps,), by_proc = process_group._from_ps(process.pid), group.usage()
        group.end()
    assert by_ps.memory == pytest.approx(by_proc.memory, rel=0.2) and by_proc.memory > 30 * 2**20


@pytest.mark.skipif(sys.platform == "win32", reason="Its paths can't be that long.")
def test_folders_nested_past_pythons_reach_are_removed(saved):
    source = "import os\nprint(os.getcwd())\nfor _ in range(1200):\n    os.mkdir('a')\n    os.chdir('a')"
    assert not Path(run(saved(source))["output"].strip()).exists()
