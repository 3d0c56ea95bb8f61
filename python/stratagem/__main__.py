"""The `stratagem` command."""

import signal
import sys

from stratagem import _native


def main() -> int:
    # Python's own handler would only take a note, and leave the command running.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.executable, ["stratagem", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
