#!/usr/bin/env python3
"""Plays many games against `outflank serve` with clients that vanish, stall and interrupt.

The server takes one side over GTP, NBoard or JSON lines, and random moves take the other. It exits
with 1 after an illegal move, a hang, a loss on time, or anything that the server keeps afterwards.
"""

import argparse
import asyncio
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from running_server import HOST, RunningServer, running_server

from outflank import PASS, Board, find_program

HANG_SECONDS = 30
MISCHIEF_SHARE = 0.01  # Of the server's moves, for each kind of mischief.
MOST_GROWTH_MB = 4
START = "-" * 27 + "O*------*O" + "-" * 27


class Client:
    """A protocol's words. Without a depth, only the clock ends a search."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    def send(self, text: str) -> None:
        self.writer.write(f"{text}\n".encode())

    async def line_starting(self, prefix: str) -> str:
        while not (line := (await self.reader.readline()).decode()).startswith(prefix):
            if not line or "error" in line or line.startswith("?"):
                raise ConnectionError(line or "the server hung up")
        return line

    def question(self, board: Board, depth: int | None, seconds: float) -> str:
        raise NotImplementedError

    def interruption(self) -> str:
        raise NotImplementedError

    async def move(self) -> str:
        raise NotImplementedError


class GtpClient(Client):
    def question(self, board: Board, depth: int | None, seconds: float) -> str:
        side = "b" if board.text()[-1] == "X" else "w"
        return (
            f"set_position {board.text()}\nset_depth {depth or 'none'}\n"
            f"time_left {side} {seconds:.3f} 0\n1 genmove {side}"
        )

    def interruption(self) -> str:
        return "# interrupt"

    async def move(self) -> str:
        return (await self.line_starting("=1")).split()[1]


class NBoardClient(Client):
    def question(self, board: Board, depth: int | None, seconds: float) -> str:
        moves = "".join(f"{'BW'[ply % 2]}[{move[:2]}]" for ply, move in enumerate(board.move_stack))
        game = f"(;GM[Othello]TI[{seconds:.3f}]TY[8]BO[8 {START} *]{moves};)"
        return f"set game {game}\nset depth {depth or 60}\ngo"

    def interruption(self) -> str:
        return "ping 1"

    async def move(self) -> str:
        return (await self.line_starting("==="))[4:6]


class JsonClient(Client):
    def question(self, board: Board, depth: int | None, seconds: float) -> str:
        return json.dumps({"board": board.text(), "depth": depth, "movetime": seconds / 20})

    def interruption(self) -> str:
        return '{"action": "stop"}'

    async def move(self) -> str:
        return str(json.loads(await self.line_starting('{"id":null,"side"'))["move"])


class Soak:
    def __init__(self, server: RunningServer, clock: float, timed_share: float) -> None:
        self.server, self.clock, self.timed_share = server, clock, timed_share
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []

    async def play_all(self, games: range, clients: int) -> None:
        remaining = iter(games)
        await asyncio.gather(*(self.play_in_turn(remaining) for _ in range(clients)))

    async def play_in_turn(self, games: Iterator[int]) -> None:
        for number in games:
            try:
                await self.play(random.Random(number))
                self.counts["games"] += 1
            except Exception as fault:
                self.faults.append(f"game {number}: {fault!r}")

    async def play(self, chance: random.Random) -> None:
        protocol = chance.choice([GtpClient, NBoardClient, JsonClient])
        depth = None if chance.random() < self.timed_share else chance.randint(1, 4)
        board, seconds, parity = Board(), self.clock, chance.randrange(2)
        client = protocol(*await asyncio.open_connection(HOST, self.server.port))
        try:
            while moves := board.legal_moves:
                if moves == [PASS] or len(board.move_stack) % 2 == parity:
                    board.push(chance.choice(moves))
                elif chance.random() < MISCHIEF_SHARE:
                    await self.vanish(client, board, chance)
                    client = protocol(*await asyncio.open_connection(HOST, self.server.port))
                else:
                    seconds -= await self.ask(client, board, depth, seconds, chance)
                    if seconds < 0:
                        raise TimeoutError("lost on time")
        finally:
            client.writer.close()

    async def vanish(self, client: Client, board: Board, chance: random.Random) -> None:
        self.counts["vanishings"] += 1
        question = f"{client.question(board, 60, 1e6)}\n".encode()
        client.writer.write(question[: chance.choice([len(question), len(question) // 2])])
        await asyncio.sleep(chance.random() / 100)
        client.writer.close()

    async def ask(
        self, client: Client, board: Board, depth: int | None, seconds: float, chance: random.Random
    ) -> float:
        """Plays the server's move, and returns the time that it took."""
        question = client.question(board, depth, seconds)
        if chance.random() < MISCHIEF_SHARE:
            self.counts["interruptions"] += 1
            client.send(client.question(board, 60, 1e6))
            await asyncio.sleep(chance.random() / 100)
            question = client.interruption()
        if chance.random() < MISCHIEF_SHARE:
            self.counts["stalls"] += 1
            cut = chance.randrange(len(question))
            client.writer.write(question[:cut].encode())
            await asyncio.sleep(chance.random() / 5)
            question = question[cut:]
        asked = time.perf_counter()
        client.send(question)
        board.push(await asyncio.wait_for(client.move(), HANG_SECONDS))
        self.counts["moves"] += 1
        return time.perf_counter() - asked

    def check_nothing_is_kept(self, open_files: int) -> None:
        deadline = time.monotonic() + HANG_SECONDS
        while self.server.open_files() > open_files and time.monotonic() < deadline:
            time.sleep(0.1)
        time.sleep(0.2)
        metrics = self.server.metrics()
        if metrics["connections"] > 1 or metrics["searches_running"] or metrics["searches_queued"]:
            self.faults.append(f"the server still holds something: {metrics}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--clients", type=int, default=16, help="games at once")
    parser.add_argument("--clock", type=float, default=3, help="seconds for the server's moves")
    parser.add_argument("--timed-share", type=float, default=0.005, help="games with no depth")
    given = parser.parse_args()

    # A small table is full after the first part, so that any later growth is a leak.
    with running_server(find_program(), "--hash", "2") as server:
        soak, open_files = Soak(server, given.clock, given.timed_share), server.open_files()
        sizes = []
        for part in range(5):
            asyncio.run(soak.play_all(range(part, given.games, 5), given.clients))
            soak.check_nothing_is_kept(open_files)
            sizes.append(server.megabytes())
            done = ", ".join(f"{count} {name}" for name, count in sorted(soak.counts.items()))
            print(f"{done}: {sizes[-1]:.1f} MB", flush=True)
    if sizes[-1] > sizes[0] + MOST_GROWTH_MB:
        soak.faults.append(f"memory grew from {sizes[0]:.1f} MB to {sizes[-1]:.1f} MB")
    print(*soak.faults, f"{len(soak.faults)} faults", sep="\n")
    sys.exit(1 if soak.faults else 0)


if __name__ == "__main__":
    main()
