"""`python -m outflank` is the `outflank` command, even where pip's scripts are not on the PATH."""

import os
import signal
import subprocess
import sys

from outflank import EngineError, find_program

if __name__ == "__main__":
    try:
        if sys.platform == "win32":  # There exec would return to the shell at once.
            sys.exit(subprocess.call([find_program(), *sys.argv[1:]]))
        # Python ignores this signal, and the program would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.execvp(find_program(), ["outflank", *sys.argv[1:]])
    except (EngineError, OSError) as error:
        sys.exit(f"outflank: {error}")
