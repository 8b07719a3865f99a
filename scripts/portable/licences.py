"""Gathers the licences of everything in a portable build, and refuses a library whose licence is unknown."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from game.assets import ASSETS

# pygame-ce's wheels, and Python itself, come without the licences of most of the libraries that they carry.
TEXTS = Path(__file__).resolve().parent / "licences"
# The names of each text's libraries, as `library_name` gives them.
LIBRARIES = {
    "alsa": "asound",
    "attr": "attr",
    "brotli": "brotlicommon brotlidec",
    "bzip2": "bz",
    "dbus": "dbus",
    "elfutils": "dw elf",
    "expat": "expat",
    "flac": "flac",
    "fluidsynth": "fluidsynth",
    "freetype": "freetype",
    "gcc": "gomp",
    "glib": "glib gthread",
    "gettext": "intl",
    "harfbuzz": "harfbuzz",
    "jpeg": "jpeg",
    "libcap": "cap",
    "libffi": "ffi",
    "libgcrypt": "gcrypt",
    "libgpg-error": "gpg",
    "libselinux": "selinux",
    "libsndfile": "sndfile",
    "lz4": "lz",
    "microsoft-ucrt": "ucrtbase api",
    "microsoft-visual-c": "vcruntime msvcp",
    "mingw-w64": "winpthread",
    "modplug": "modplug",
    "mpdecimal": "mpdec",
    "mpg123": "mpg",
    "ogg-vorbis": "ogg vorbis vorbisenc vorbisfile",
    "opus": "opus",
    "opusfile": "opusfile",
    "pcre": "pcre",
    "png": "png",
    "portmidi": "portmidi",
    "pulseaudio": "pulse pulsecommon",
    "sdl2": "sdl",
    "sqlite": "sqlite",
    "systemd": "systemd",
    "tiff": "tiff",
    "wavpack": "wavpack",
    "webp": "webp webpdemux sharpyuv",
    "xmp": "xmp",
    "xz": "lzma",
    "zlib": "z zlib",
    "zstd": "zstd",
}
TEXT_OF = {library: text for text, libraries in LIBRARIES.items() for library in libraries.split()}
# These are linked into SDL, pygame or Python on some systems, so they have no file to be found by.
LINKED_IN = {
    *("freetype", "harfbuzz", "sdl-gfx", "sse2neon"),
    *("bzip2", "expat", "libffi", "mpdecimal", "python-parts", "sqlite", "xz", "zlib", "zstd"),
}
COMPLETE_WHEELS = {"numpy", "pillow"}  # Their own licence files cover the libraries that they carry.
# A CycloneDX file names the libraries that are linked into a wheel, such as resvg's, and their licences.
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|cyclonedx|^lgpl\.txt$", re.IGNORECASE)

Entry = tuple[str, str, str]  # PyInstaller's: a name in the build, the file that it comes from, and its kind


def library_name(file: str) -> str:
    """`libSDL2_ttf-2-e6bdbc24.0.so.0` and `SDL2_ttf.dll` are both `sdl`."""
    return re.split("[^a-z]", Path(file).name.lower().removeprefix("lib"))[0]


def texts_for(libraries: Iterable[str]) -> set[str]:
    names = {library: library_name(library) for library in libraries}
    if unknown := sorted(library for library, name in names.items() if name not in {*TEXT_OF, "python"}):
        sys.exit(f"No licence is known for {', '.join(unknown)}. Add it to {TEXTS} and to LIBRARIES.")
    return {TEXT_OF[name] for name in names.values() if name != "python"}


def gather(entries: Iterable[Entry], folder: Path) -> None:
    owners = {
        Path(str(file.locate())): name
        for package in metadata.distributions()
        for name in [package.name.lower()]
        for file in package.files or []
    }
    packages, libraries = {"pyinstaller"}, []  # PyInstaller wrote the program that starts Python.
    for name, source, kind in entries:
        if owner := owners.get(Path(source)):
            packages.add(owner)
        if kind == "BINARY" and owner not in COMPLETE_WHEELS:
            libraries.append(name)

    shutil.copytree(TEXTS / "common", folder / "common")
    shutil.copy(TEXTS / "README.txt", folder)
    shutil.copy(ASSETS / "font" / "OFL.txt", folder / "biz-udpgothic.txt")
    shutil.copy(_python_licence(), folder / "python.txt")
    for text in texts_for(libraries) | LINKED_IN:
        shutil.copy(TEXTS / f"{text}.txt", folder)
    for name in packages - {"meiro"}:
        package = metadata.distribution(name)
        (folder / f"{name}-{package.version}.txt").write_text(_licences_in(package), "utf-8")


def _licences_in(package: metadata.Distribution) -> str:
    files = [
        file
        for file in package.files or []
        if LICENCE_FILE.search(file.name) and file.suffix not in {".py", ".pyc"}
    ]
    if not files:
        sys.exit(f"{package.name} has no licence file.")
    return "\n\n".join(f"==== {file}\n\n{file.read_text('utf-8')}" for file in files)


def _python_licence() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    for file in (file for place in places for file in place.glob("LICENSE*.txt")):
        return file
    sys.exit("This Python has no licence file.")
