"""Where the command starts, as ``fortune-luck`` or ``python -m fortune_luck``."""

import sys

_INTERRUPTED = 130


def start() -> int:
    try:
        # Imported here, so that Ctrl-C while the command loads shows no traceback either.
        from fortune_luck.cli import main

        return main()
    except KeyboardInterrupt:
        return _INTERRUPTED


if __name__ == "__main__":
    sys.exit(start())
