"""Check one certificate file with nothing but Python."""

import os
import sys
from pathlib import Path

from . import Rejected, TooLarge, load, verify


def _main(arguments: list[str]) -> int:
    if len(arguments) != 1:
        print("give the path of one certificate", file=sys.stderr)
        return 2
    try:
        print("valid:", verify(load(Path(arguments[0]).read_bytes())))
    except (OSError, TooLarge) as error:
        print("error:", error, file=sys.stderr)
        return 2
    except Rejected as error:
        print("rejected:", error)
        return 1
    return 0


if __name__ == "__main__":
    try:
        code = _main(sys.argv[1:])
        sys.stdout.flush()
    except OSError:  # there is nowhere to answer, which must not pass for a rejection
        os._exit(2)
    sys.exit(code)
