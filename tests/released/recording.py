"""What is recorded of a command. It uses nothing of the game, so it serves for any release."""

import io
import re
from contextlib import redirect_stdout
from hashlib import sha256
from pathlib import Path
from unittest.mock import patch

from PIL.ImageDraw import ImageDraw


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def outcome(main, arguments):
    """Run a command. Give its exit code, and a digest of what it printed and wrote to a file named `out`.

    The pixels of a sheet depend on the version of FreeType, so only its words and pages are taken.
    """
    with (
        redirect_stdout(io.StringIO()) as printed,
        patch.object(ImageDraw, "text", autospec=True, side_effect=ImageDraw.text) as draw_text,
    ):
        status = main(arguments)
    output = printed.getvalue()
    for file in Path().glob("out.*"):
        if file.suffix == ".pdf":
            words = "".join(call.args[2] for call in draw_text.call_args_list)
            pages = re.findall(rb"/Type /Page\b", file.read_bytes())
            output += "".join(words.split()) + f" on {len(pages)} pages"
        else:
            output += file.read_text("utf-8")
        file.unlink()
    return status, digest(output)
