"""Start Meiro from a checkout."""

import sys

if __name__ == "__main__":
    # This file must stay readable by every Python, and check before it imports one that is not.
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.stderr.write(
            "meiro: Python 3.11 or newer is needed, and this is " + sys.version.split()[0] + "\n"
        )
        sys.exit(2)

    from game.cli import main

    sys.exit(main())
