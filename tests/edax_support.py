"""Edax's book.dat, and a client of its console."""

import os
import select
import struct

from outflank import Board
from protocol_support import PATIENCE


def edax_book(*positions):
    """Each position is its moves, its value, its links and its leaf."""
    data = b"XADEKOOB" + struct.pack("<BBH6B6i", 4, 6, 2024, 5, 1, 0, 0, 0, 0, 21, 24, 2, 1, 0, 0)
    data = data[:-4] + struct.pack("<i", len(positions))
    for moves, value, links, leaf in positions:
        cells, side = Board(moves).text().split()
        discs = [sum(1 << at for at, cell in enumerate(cells) if cell == own) for own in "XO"]
        data += struct.pack("<2Q4I", *(discs if side == "X" else discs[::-1]), 0, 0, 0, 0)
        data += struct.pack("<3h2B", value, -64, 64, len(links), 21)
        for move, score in [*links.items(), leaf]:
            data += struct.pack("<bB", score, ord(move[0]) - ord("a") + 8 * (int(move[1]) - 1))
    return data


def until_prompt(peer):
    """All that comes before the next `>` at the start of a line."""
    text = b"\n"
    while not text.endswith(b"\n>"):
        assert select.select([peer], [], [], PATIENCE)[0], text
        byte = os.read(peer.fileno(), 1)
        assert byte, text
        text += byte
    return text[1:-1].decode()


class Console:
    """Sends a line, and reads up to its prompt."""

    def __init__(self, peer):
        self.peer = peer
        self.greeting = until_prompt(peer)

    def __call__(self, line):
        self.peer.send(line)
        return until_prompt(self.peer)

    def rows(self, line):
        return [row.split() for row in self(line).splitlines() if row]

    def board(self):
        """As Board.text() has it. It needs the drawing, which -q leaves out."""
        text = self("")
        cells = "".join(row[2:17:2] for row in text.splitlines() if row[:1].isdigit())
        return cells.replace("*", "X").replace(".", "-") + (" O" if "White's" in text else " X")
