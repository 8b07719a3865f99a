"""Builds Meiro for this system, as one archive in dist/ that runs without Python. See docs/download.md."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from PIL import Image

from game.ui.art import figures

ROOT = Path(__file__).resolve().parent.parent
PARTS, DIST = ROOT / "scripts" / "portable", ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
MAX_BYTES = 50_000_000
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)


def project() -> Any:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def version() -> str:
    return str(project()["version"])


def requirements() -> list[str]:
    """What a build is made from: Meiro's requirements, with pygame-ce on every Python, and PyInstaller."""
    wanted = list(project()["optional-dependencies"]["portable"])
    for line in (ROOT / "requirements.txt").read_text("utf-8").splitlines():
        if line.startswith("pygame-ce"):
            wanted.append(line.partition(";")[0])
        elif not line.startswith(("#", "pygame")):
            wanted.append(line)
    return wanted


def build_in_new_environment() -> int:
    """Only pygame-ce draws at full resolution, and it can't be installed beside pygame."""
    print("Installing pygame-ce and the other requirements in a temporary environment.", flush=True)
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=SYSTEM != "windows")
        python = Path(folder, "Scripts" if SYSTEM == "windows" else "bin", "python")
        if subprocess.call([python, "-m", "pip", "install", "--quiet", *requirements()]):
            sys.exit("pip failed.")
        # -E ignores PYTHONPATH, which could bring pygame back.
        return subprocess.call([python, "-E", "-m", "scripts.build_portable"], cwd=ROOT)


def archive_path() -> Path:
    machine = platform.machine().lower().replace("amd64", "x86_64")
    return DIST / f"meiro-{version()}-{SYSTEM}-{machine}.{'tar.gz' if SYSTEM == 'linux' else 'zip'}"


def write_icons(folder: Path) -> None:
    """Each size is drawn anew, which is sharper than shrinking a large one."""

    def icon(size: int) -> Image.Image:
        return Image.frombytes("RGBA", (size, size), pygame.image.tobytes(figures.icon(size), "RGBA"))

    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.set_mode((1, 1))  # Sprites are converted to the screen's format.
    icons = [icon(size) for size in ICON_SIZES]
    icons[-1].save(folder / "meiro.png")
    icons[-1].save(folder / "meiro.ico", sizes=[each.size for each in icons], append_images=icons)
    icon(1024).save(folder / "meiro.icns", append_images=icons)


def freeze(scratch: Path) -> None:
    folders = ["--distpath", str(scratch), "--workpath", str(scratch / "work")]
    spec = [str(PARTS / "meiro.spec"), "--", str(scratch), version()]
    if subprocess.call([sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", *folders, *spec]):
        sys.exit("PyInstaller failed.")


def arrange(scratch: Path, folder: Path) -> None:
    if SYSTEM == "macos":
        folder.mkdir()
        (scratch / "Meiro.app").rename(folder / "Meiro.app")
        (folder / "meiro").symlink_to("Meiro.app/Contents/MacOS/meiro")
    else:
        (scratch / "meiro").rename(folder)
    if SYSTEM == "windows":
        # A double click takes meiro.exe, which has no console. A prompt looks for meiro.com first.
        (folder / "meiro-console.exe").rename(folder / "meiro.com")
    if SYSTEM == "linux":
        shutil.copy(scratch / "meiro.png", folder)
        shutil.copy(PARTS / "meiro.desktop", folder)
    shutil.copy(PARTS / "README.txt", folder)
    (scratch / "licences").rename(folder / "licences")


def pack(folder: Path, archive: Path) -> None:
    def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        return member.replace(uid=0, gid=0, uname="", gname="", deep=False)

    if SYSTEM == "linux":
        with tarfile.open(archive, "w:gz") as packed:
            packed.add(folder, folder.name, filter=without_owner)
    elif SYSTEM == "macos":  # zipfile can't keep the links inside an app.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)


def main() -> None:
    if not getattr(pygame, "IS_CE", False):
        sys.exit(build_in_new_environment())
    if not find_spec("PyInstaller"):
        sys.exit('PyInstaller is missing. Run: pip install -e ".[portable]"')
    archive = archive_path()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        folder, packed = scratch / f"meiro-{version()}", scratch / archive.name
        write_icons(scratch)
        freeze(scratch)
        arrange(scratch, folder)
        pack(folder, packed)
        size = packed.stat().st_size
        if size > MAX_BYTES:
            sys.exit(f"The archive has {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB.")
        DIST.mkdir(exist_ok=True)
        shutil.copy(packed, archive)
    print(f"{archive.relative_to(ROOT)}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
