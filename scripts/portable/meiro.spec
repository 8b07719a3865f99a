# PyInstaller's recipe. `python -m scripts.build_portable` runs it, and passes a folder that holds the icons.
import subprocess
import sys
from pathlib import Path

root, scratch, version = Path(SPECPATH).parent.parent, Path(sys.argv[1]), sys.argv[2]
sys.path.insert(0, str(root))

from scripts.portable import contents, licences

found = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    pathex=[str(root)],
    datas=[(str(root / "assets"), "game/_assets")],
    hiddenimports=[
        *(".".join(path.relative_to(root).with_suffix("").parts) for path in root.glob("game/[a-z]*/**/[a-z]*.py")),
        *contents.standard_modules(),
    ],
    excludes=contents.UNWANTED,
)
binaries = [entry for entry in found.binaries if contents.is_wanted(entry[0], entry[2])]
datas = [entry for entry in found.datas if contents.is_wanted(entry[0], entry[2])]
licences.gather([*found.pure, *binaries], scratch / "licences")

# A build ignores PYTHONHASHSEED and PYTHONUTF8, which `check` sets for a learner's program.
options = [("hash_seed=0", None, "OPTION"), ("X utf8", None, "OPTION")]
modules = PYZ(found.pure)


def program(name, console):
    icon = {"win32": scratch / "meiro.ico", "darwin": scratch / "meiro.icns"}.get(sys.platform)
    settings = {"name": name, "console": console, "icon": icon and str(icon), "upx": False}
    return EXE(modules, found.scripts, options, exclude_binaries=True, **settings)


programs = [program("meiro", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("meiro-console", console=True))
folder = COLLECT(*programs, binaries, datas, name="meiro", upx=False)

if sys.platform == "linux":
    # Python's own libraries come with debugging symbols. `strip` can break those that a wheel has patched.
    for name, source, _ in binaries:
        if not contents.is_from_wheel(source):
            subprocess.run(["strip", "--strip-unneeded", Path(folder.name, "_internal", name)], check=True)
if sys.platform == "darwin":
    BUNDLE(folder, name="Meiro.app", icon=str(scratch / "meiro.icns"), version=version)
