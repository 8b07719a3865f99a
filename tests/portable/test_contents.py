from scripts.build_portable import requirements
from scripts.portable.contents import standard_modules


def test_the_parts_of_standard_packages_are_named_but_not_their_programs():
    names = set(standard_modules())
    assert names >= {
        "xml.dom.minidom",
        "html.parser",
        "logging.handlers",
        "concurrent.futures.thread",
        "heapq",
    }
    assert not names & {"tkinter.ttk", "unittest.__main__", "ctypes.test"}


def test_a_build_asks_for_pygame_ce_on_every_python():
    (only,) = (line for line in requirements() if "pygame" in line)
    assert only.startswith("pygame-ce>=") and ";" not in only
    assert {line.partition(">")[0] for line in requirements()} >= {"numpy", "pyinstaller"}
