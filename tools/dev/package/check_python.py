"""Runs the main jobs of an installed Python package. It must be the only package installed."""

import subprocess
import sys
from importlib import metadata
from pathlib import Path

import outflank

package = Path(outflank.__file__).parent
assert package.is_relative_to(sys.prefix) and outflank.find_program().startswith(sys.prefix)
assert (package / "py.typed").is_file() and (package / "_native.pyi").is_file()
assert outflank.__version__ == metadata.version("outflank")
assert {each.name for each in metadata.distributions()} <= {"outflank", "pip", "setuptools"}

board, limit = outflank.Board("tiger"), outflank.Limit(depth=4)
with outflank.Engine.embedded() as embedded, outflank.Engine.start() as process:
    while board.empties > 16:
        info = embedded.play(board, limit)
        assert info == process.play(board, limit)
        board.push(info.move)
(label,) = outflank.analyse_many([board], outflank.Limit(exact_empties=16))
assert (label.kind, label.score) == ("exact", outflank.solve(board, task_empties=12).score)

try:
    board.push("d4")
except outflank.IllegalMoveError:
    pass
else:
    sys.exit("an illegal move was played")

bot = "import outflank; outflank.run_bot(lambda board: board.legal_moves[0])"
spec = f'gtp:"{sys.executable}" -c "{bot}"'
subprocess.run([outflank.find_program(), "match", "--check", spec], check=True, capture_output=True)
print(f"outflank {outflank.__version__} works in {package}")
