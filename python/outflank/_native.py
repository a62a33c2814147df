"""Loads the compiled module of a checkout. In an installed package, that module hides this file."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

_build = Path(__file__).resolve().parents[2] / "build"
_program = Path(os.environ.get("OUTFLANK_BIN") or _build / "outflank").resolve()

# A build for the sanitizers has no module of its own.
_spec = PathFinder.find_spec(__name__, [str(_program.parent / "python"), str(_build / "python")])
if _spec is None or _spec.loader is None:
    raise ImportError(
        f"outflank's compiled module is not built for Python {sys.version.split()[0]}: "
        "install the package with pip, or run tools/test"
    )
sys.modules[__name__] = module_from_spec(_spec)
_spec.loader.exec_module(sys.modules[__name__])
