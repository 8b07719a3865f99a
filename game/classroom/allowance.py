"""What a learner's program is given: a copy of its own files, the libraries, and a bare environment."""

import os
import re
import shutil
import site
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from game import assets
from game.classroom.notebooks import MAX_PROGRAM_BYTES
from game.core.messages import MeiroError
from game.formats.archives import MAX_MEGABYTES, composed, files_under

OwnFiles = Mapping[Path, Path]  # from a file's place in the copy to where it really is

SYSTEM = """
    bin sbin lib* usr/bin usr/sbin usr/lib* usr/share usr/include nix/store snap
    usr/local/bin usr/local/lib* usr/local/share usr/local/include usr/local/Cellar
    etc/ld.so.* etc/localtime etc/mime.types etc/ssl/openssl.cnf etc/crypto-policies etc/fonts
    etc/python3* etc/matplotlibrc etc/java* etc/mono etc/perl etc/php* etc/R
    dev/zero dev/random dev/urandom proc/cpuinfo proc/meminfo proc/stat sys/devices/system/cpu
    System/Library System/Cryptexes Library/Frameworks Library/Java opt/homebrew/Cellar private/var/db/dyld
""".split()  # noqa: SIM905
INSTALLATION = "bin", "lib*", "conf", "include", "versions", "release", "pyvenv.cfg"  # beside a bin folder

# These keep the order of sets the same from run to run, plots off the screen, and numpy on one core.
SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}
# Without these, some builds of Python can't start. The last are a portable build's.
NEEDED_TO_START = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "_PYI_")


def files_named_by(program: Path) -> OwnFiles:
    """A program, and the source files beside it that it names, as an import does. No other is its own."""
    folder, suffixes = program.parent, {".py", program.suffix} - {"", ".txt", ".ipynb"}
    try:
        beside = list(folder.iterdir())
    except OSError:
        beside = []
    found = [program]
    for file in found:  # The list grows.
        with suppress(OSError, MeiroError), file.open("rb") as source:
            words = set(re.findall(r"[\w-]+", source.read(MAX_PROGRAM_BYTES).decode(errors="replace")))
            words |= {part for word in words for part in word.split("-")}
            for named in [path for path in beside if composed(path.stem) in words]:
                beside.remove(named)
                inside = files_under(named) if named.is_dir() else [named]
                found += [path for path in inside if path.suffix in suffixes and path != program]
    return {file.relative_to(folder): file for file in found}


def copy_files(files: OwnFiles, folder: Path) -> None:
    """A file that can't be copied is left out, and the program will miss it if it needs it."""
    room = MAX_MEGABYTES * 2**20
    for place, file in files.items():
        with suppress(OSError):
            if file.is_file() and (size := file.stat().st_size) <= room:
                room -= size
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / place)
                (folder / place).chmod(0o700 if os.access(file, os.X_OK) else 0o600)


def readable(command: Sequence[str]) -> list[str]:
    """The libraries, and for a command its installation and the files that the teacher named in it."""
    paths = [*_libraries(), *(Path(word) for word in command if os.path.isabs(word))]  # noqa: PTH117
    if command:
        paths += _installation_of(Path(command[0]))
    return [str(path) for path in paths if os.path.exists(path)]  # noqa: PTH110 (it never raises)


@cache
def _libraries() -> list[Path]:
    paths = [path for pattern in SYSTEM for path in Path("/").glob(pattern)]
    paths += map(Path, [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()])
    paths += [*_installation_of(Path(sys.executable)), *Path(sys.base_prefix).glob("lib*")]
    paths += [Path(assets.__file__).parent, assets.ASSETS]
    if portable_build := getattr(sys, "_MEIPASS", None):
        paths.append(Path(portable_build))
    return paths


def _installation_of(executable: Path) -> list[Path]:
    paths = [executable]
    for folder in (executable.parent, executable.resolve().parent):
        if folder.name in ("bin", "shims"):
            paths += [folder, *(path for pattern in INSTALLATION for path in folder.parent.glob(pattern))]
    return paths


def environment(home: Path, command: Sequence[str]) -> dict[str, str]:
    folders = [Path(executable).parent for executable in (*command[:1], sys.executable)]
    return {name: value for name, value in os.environ.items() if name.startswith(NEEDED_TO_START)} | {
        **SETTINGS,
        "HOME": str(home),
        "TMPDIR": str(home),
        "LANG": "C.UTF-8",
        "PATH": os.pathsep.join([*map(str, folders), "/usr/local/bin", os.defpath]),
        "PYTHONUSERBASE": site.getuserbase(),
    }
