"""Plays the dialogues of dialogues/ over a pipe and a socket.

`> TEXT` is sent. `< TEXT` is the next line that is not empty, and `<< TEXT` some later one; in
both, `...` stands for any text. At the end the engine must have nothing more to say.
"""

import re
from pathlib import Path

import pytest

from positions import BLACK_MUST_PASS, WHITE_MUST_PASS, WIPEOUT
from protocol_support import START_CELLS, ggf

DIALOGUES = sorted((Path(__file__).parent / "dialogues").glob("*.txt"))
NAMES = {
    "$BLACK_MUST_PASS": BLACK_MUST_PASS,
    "$WHITE_MUST_PASS": WHITE_MUST_PASS,
    "$WIPEOUT": WIPEOUT,
    "$START": START_CELLS,
    "$GGF_BEFORE_PASS": ggf(BLACK_MUST_PASS),
    "$GGF_WIPEOUT": ggf(WIPEOUT),
}


@pytest.mark.parametrize("dialogue", DIALOGUES, ids=lambda path: path.stem)
def test_dialogue(dialogue, talk):
    peer = talk("--depth", 3, "--no-book")
    heard = filter(None, iter(peer.line, None))
    for number, line in enumerate(dialogue.read_text().splitlines(), 1):
        mark, _, text = re.sub(r"\$[A-Z_]+", lambda name: NAMES[name[0]], line).partition(" ")
        pattern = re.compile(re.escape(text).replace(r"\.\.\.", ".*") + " ?")
        place = f"{dialogue.name}:{number}"
        if mark == ">":
            peer.send(text)
        elif mark == "<":
            assert pattern.fullmatch(said := next(heard)), f"{place}: {said}"
        elif mark == "<<":
            assert any(map(pattern.fullmatch, heard)), place
        else:
            assert mark in ("", "#"), place
    assert not any(peer.rest())
