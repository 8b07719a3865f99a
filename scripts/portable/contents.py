"""Which modules and libraries go into a portable build."""

import pkgutil
import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

# A learner's program may import any of the standard library but these.
UNWANTED_STANDARD = {
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "_curses_panel"),
    *("ensurepip", "venv", "distutils", "lib2to3", "pydoc_data", "test", "antigravity", "msilib", "_msi"),
    *("ssl", "_ssl", "_hashlib"),  # OpenSSL is large, and hashlib works without it.
    *("multiprocessing", "_multiprocessing"),  # It would start Meiro in place of Python.
    *("readline", "dbm", "_dbm", "_gdbm", "crypt", "_crypt", "nis", "_uuid", "_wmi"),  # more libraries
}
# Our libraries import these only for features that Meiro does not use.
UNWANTED_OTHERS = {
    *("numba", "llvmlite", "scipy", "yaml", "psutil", "pytest", "hypothesis", "mypy", "attr"),
    *("setuptools", "pkg_resources", "_distutils_hack", "packaging", "pygments", "markdown_it"),
    *("numpy.f2py", "numpy.distutils", "pygame.camera", "pygame.pypm", "pygame.freetype", "pygame._freetype"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageTk", "PIL.ImageQt"),
}
UNWANTED = sorted(UNWANTED_STANDARD | UNWANTED_OTHERS)

# Every Linux desktop has these. A copy from the build machine would tie the build to its version of glibc,
# and could clash with the player's own drivers.
LINUX_DESKTOP = re.compile(r"lib(X\w+|xcb|bsd|md|glib-2\.0|gthread-2\.0|pcre|pcre2-8|stdc\+\+|gcc_s|z)\.so")


def standard_modules() -> Iterator[str]:
    """PyInstaller takes only the parts of a package that are imported, so every part is named."""
    for name in sorted(sys.stdlib_module_names - UNWANTED_STANDARD):
        if spec := find_spec(name):
            yield name
            for folder in spec.submodule_search_locations or []:
                yield from _parts(name, Path(folder))


def _parts(package: str, folder: Path) -> Iterator[str]:
    for part in pkgutil.iter_modules([str(folder)]):
        if part.name not in {"__main__", "test", "tests"}:
            yield f"{package}.{part.name}"
            if part.ispkg:
                yield from _parts(f"{package}.{part.name}", folder / part.name)


def is_wanted(name: str, kind: str) -> bool:
    """Whether to keep a library or a data file that PyInstaller found."""
    if kind == "SYMLINK" and sys.platform == "linux":
        return False  # Most USB sticks can't hold a link, and a wheel finds its own libraries without one.
    file = Path(name).name
    return not LINUX_DESKTOP.match(file) and file != "freesansbold.ttf"  # pygame's font, which we never show


def is_from_wheel(source: str) -> bool:
    return any(Path(source).is_relative_to(sysconfig.get_path(key)) for key in ("purelib", "platlib"))
