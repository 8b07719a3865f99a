import unicodedata
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest

from game.core.messages import MeiroError
from game.formats import archives
from game.formats.archives import Unpacker, files_under
from tests.archives import zipped


@pytest.fixture
def unpack(tmp_path):
    (tmp_path / "out").mkdir()
    return Unpacker(tmp_path / "out").unpack


def names_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in files_under(folder))


@pytest.mark.parametrize("encoding", [None, "utf-8", "cp932"])
@pytest.mark.parametrize("separator", ["/", "\\"])
def test_japanese_names_survive(unpack, encoding, separator):
    """The second byte of 能 and of ソ is a backslash in Shift_JIS."""
    archive = zipped("a.zip", {f"能登 髙志{separator}ソース①.py": "x"}, encoding)
    assert names_in(unpack(archive)) == ["能登 髙志/ソース①.py"]


def test_a_macs_names_are_composed_and_its_clutter_is_dropped(unpack):
    name = unicodedata.normalize("NFD", "ながた/a.py")
    folder = unpack(zipped("a.zip", {name: "", "__MACOSX/._a.py": "", ".DS_Store": ""}, "utf-8"))
    assert sorted(path.name for path in folder.rglob("*")) == ["a.py", "ながた"]


def test_nothing_is_written_outside_the_folder(unpack, tmp_path):
    names = ["../a.py", "x/../../../b.py", "..\\c.py", f"{tmp_path.as_posix()}/d.py", "長" * 200 + ".py"]
    with ZipFile(zipped("a.zip", dict.fromkeys(names, "")), "a") as archive:
        link = ZipInfo("link.py")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "..")
    folder = unpack(Path("a.zip"))
    written = list(tmp_path.rglob("*.py"))
    assert len(written) == 2 and all(path.is_relative_to(folder) for path in written)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_members_of_one_name_are_both_kept(unpack):
    with ZipFile(zipped("a.zip", {"a.py": "1"}), "a") as archive:
        archive.writestr("a.py", "2")
    assert sorted(path.read_text() for path in files_under(unpack(Path("a.zip")))) == ["1", "2"]


def test_the_limit_is_shared_and_checked_before_anything_is_written(unpack, monkeypatch, tmp_path):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    unpack(zipped("a.zip", {"first": bytes(600_000)}))
    with pytest.raises(MeiroError, match="the limit is 1 MB"):
        unpack(zipped("b.zip", {"small": "", "second": bytes(600_000)}))
    assert names_in(tmp_path / "out") == ["1/first"]


def test_a_method_that_can_outgrow_its_stated_size_is_refused(unpack):
    with ZipFile("a.zip", "w", ZIP_BZIP2) as archive:
        archive.writestr("a.py", "")
    with pytest.raises(MeiroError, match="unpack it yourself"):
        unpack(Path("a.zip"))


def test_damage_gives_a_plain_error(unpack):
    sound, chance, refused = zipped("a.zip", {"山田/a.py": "x" * 99, "b/": ""}).read_bytes(), Random(1), 0
    for _ in range(300):
        data = bytearray(sound)
        data[chance.randrange(len(data))] = chance.randrange(256)
        Path("a.zip").write_bytes(data)
        try:
            unpack(Path("a.zip"))
        except MeiroError:
            refused += 1
    assert refused > 50
