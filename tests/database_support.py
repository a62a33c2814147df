"""Games for the database, and a client of the study board's calls."""

import json
import random
import struct

from outflank import Board
from positions import squares

NAMES = ["Ann", "Bo", "Zoë Müller", "高梨", "O'Neil; DROP TABLE games; --"]
EVENTS = ["Club night", "World Cup", "100% Cup_"]


def turned(moves, symmetry):
    """One of the four images of a game that begin with the usual start."""
    places = [(ord(move[0]) - ord("a"), int(move[1]) - 1) for move in squares(moves)]
    if symmetry & 1:
        places = [(row, column) for column, row in places]
    if symmetry & 2:
        places = [(7 - column, 7 - row) for column, row in places]
    return "".join(f"{'abcdefgh'[column]}{row + 1}" for column, row in places)


def club_games(count, seed=1):
    """They share openings, come in every orientation, and some are unfinished."""
    chooser, games = random.Random(seed), []
    for number in range(count):
        earlier = chooser.choice(games)["moves"] if games else ""
        board = Board(turned(earlier[: 2 * chooser.choice([0, 2, 4, 8, 58])], chooser.randrange(4)))
        length = chooser.choice([120, 120, 120, 6, 30])
        while len(board.move_stack) < length and board.legal_moves:
            board.push(chooser.choice(board.legal_moves))
        black, white = chooser.sample(NAMES, 2)
        date = f"{chooser.randrange(2020, 2025)}-01-01 {number + 1}"
        game = {"black": black, "white": white, "event": chooser.choice(EVENTS), "date": date}
        if not board.is_game_over() and chooser.random() < 0.7:
            game["result"] = chooser.choice([-10, 0, 4])
        games.append(game | {"moves": board.transcript()})
    return games


def as_json_lines(games):
    return "".join(json.dumps(game) + "\n" for game in games)


def wthor(records, year=2024):
    """Each record is (black, white, moves, Black's discs, Black's discs with perfect play)."""
    content = struct.pack("<4BIHH4B", 20, 25, 1, 1, len(records), 0, year, 8, 0, 24, 0)
    for black, white, moves, discs, perfect in records:
        codes = bytes(10 * int(move[1]) + ord(move[0]) - ord("a") + 1 for move in squares(moves))
        content += struct.pack("<3H2B60s", 1, black, white, discs, perfect, codes)
    return content


def wthor_players(*names):
    header = struct.pack("<4BIHH4x", 20, 25, 1, 1, 0, len(names), 0)
    return header + b"".join(struct.pack("20s", name.encode("latin-1")) for name in names)


class Study:
    """Calls a running `outflank study` as its page does."""

    def __init__(self, server):
        self.server = server

    def post(self, body, **headers):
        return self.server.http(
            "POST", "/v1/study", body, **{"Content-Type": "application/json"} | headers
        )

    def __call__(self, action, status=200, **keys):
        response = self.post({"action": action, **keys})
        assert response.status == status, response.body
        return json.loads(response.body)

    def events(self, body):
        stream = self.post(body, Accept="text/event-stream").body
        return [json.loads(event.removeprefix("data: ")) for event in stream.split("\n\n")[:-1]]

    def add(self, *games):
        return self("import", text=as_json_lines(games))

    def export(self, **keys):
        return self.post({"action": "export", **keys}).body


def upload(files, **keys):
    listed = [{"name": name, "size": len(content)} for name, content in files.items()]
    request = json.dumps({"action": "import", "files": listed, **keys})
    return request.encode() + b"\n" + b"".join(files.values())
