"""Writing a file atomically, so that a failure never leaves half of one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from game.core.errors import MeiroError


def write_atomically(path: Path, data: bytes) -> None:
    """Write to a temporary file in the same folder, and rename it to `path` once it is safely on disk."""
    target = Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114 (it never raises)
    temporary = target.parent / f".meiro-{uuid4().hex}"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise MeiroError("{name} is read-only or not a file: choose another name", name=path)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise MeiroError("{name}: cannot be written ({cause})", name=path, cause=error.strerror) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
