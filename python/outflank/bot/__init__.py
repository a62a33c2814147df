"""Turns a Python function into an engine that GUIs and matches can drive."""

import contextlib
import itertools
import sys

from outflank.bot._gtp import GtpSession
from outflank.bot._nboard import NBoardSession
from outflank.bot._player import Bot, Player

__all__ = ["Bot", "run_bot"]


def run_bot(bot: Bot, *, name: str = "Bot", version: str = "1") -> None:
    """Speaks NBoard or GTP on stdin and stdout, as the first line decides, until the input ends.

    `bot` gets a Board on which the side to move has a move, and returns that move: a name, a
    number or an engine's Info. It may also return a move and its score in discs, as a pair.
    What it prints goes to stderr. An illegal move raises IllegalMoveError.
    """
    player = Player(bot, " ".join(name.split()), " ".join(version.split()))
    lines = (line.decode(errors="replace").lstrip("\ufeff") for line in sys.stdin.buffer)
    first = next((line for line in lines if line.partition("#")[0].strip()), None)
    if first is None:
        return
    is_nboard = first.split()[0] in NBoardSession.FIRST_WORDS
    session = NBoardSession(player) if is_nboard else GtpSession(player)
    output = sys.stdout.buffer
    with contextlib.redirect_stdout(sys.stderr):
        for line in itertools.chain([first], lines):
            output.write(session.answer(line).encode(errors="replace"))
            output.flush()
            if session.has_quit:
                break
