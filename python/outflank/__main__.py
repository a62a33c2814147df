"""`python -m outflank` is the `outflank` command, even where pip's scripts are not on the PATH."""

import os
import signal
import sys

from outflank import EngineError, find_program

if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that would be inherited.
    try:
        os.execvp(find_program(), ["outflank", *sys.argv[1:]])
    except (EngineError, OSError) as error:
        sys.exit(f"outflank: {error}")
