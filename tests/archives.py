"""Zips as other programs make them."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from game.formats.archives import IS_UTF8


class Unflagged(ZipInfo):
    """A member whose name is in some encoding that the zip does not state."""

    encoding = "cp932"

    def _encodeFilenameFlags(self):
        return self.raw_name.encode(self.encoding), self.flag_bits & ~IS_UTF8  # Python 3.14 sets it


def zipped(path, members, encoding=None):
    with ZipFile(path, "w") as archive:
        for name, data in members.items():
            member = ZipInfo(name)
            if encoding:
                member = Unflagged(name)
                member.raw_name, member.encoding = name, encoding
            archive.writestr(member, data, ZIP_DEFLATED)
    return Path(path)


def laid_out(folder, members):
    for name, data in members.items():
        path = Path(folder, name)
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return Path(folder)
