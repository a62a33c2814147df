#!/usr/bin/env python3
"""Unpacks a native package outside the checkout, and uses it as its users would.

It needs only Python, so it runs on the package's own system, or here through --emulator.
"""

import argparse
import hashlib
import json
import re
import shlex
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

PATIENCE = 600  # Seconds, enough for an emulator on a busy machine.
START = "-" * 27 + "O*------*O" + "-" * 27
ENDGAME = "OOOXXXXXOOXXXXXOXXOXOXXXXOOOXOXXOOOOOXXXOOOOOOXO----O-X------OX- O"
ENDGAME_SOLUTION = {"move": "h8", "score": -26, "kind": "exact"}
BENCH_TEST = Path(__file__).resolve().parents[3] / "tests/tools/commands/test_commands.py"


def require(condition: object, complaint: object) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {complaint}")


class Program:
    def __init__(self, emulator: list[str], file: Path, folder: Path) -> None:
        self.command = [*emulator, str(file)]
        # Under Wine one Windows program starts another directly.
        self.as_child = [str(file)] if file.suffix == ".exe" else self.command
        self.folder = folder

    def run(self, *arguments: str, stdin: str = "") -> str:
        done = subprocess.run(
            [*self.command, *arguments],
            input=stdin.encode(),
            capture_output=True,
            cwd=self.folder,
            timeout=PATIENCE,
        )
        require(done.returncode == 0, f"{arguments} gave {done.returncode}: {done.stderr!r}")
        require(b"\r" not in done.stdout, f"{arguments} wrote a carriage return")
        return done.stdout.decode()

    @contextmanager
    def start(self, *arguments: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        pipe = subprocess.PIPE
        command = [*self.command, *arguments]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=self.folder) as process:
            assert process.stdin and process.stdout
            try:
                yield process.stdin, process.stdout
            finally:
                process.kill()


def require_solution(reply: dict[str, Any]) -> None:
    require(ENDGAME_SOLUTION.items() <= reply.items(), f"a wrong solution: {reply}")


def check_game(program: Program) -> str:
    moves: list[str] = []
    with program.start("--hash", "4") as (commands, replies):
        commands.write(f"nboard 2\nset depth 4\nset game (;GM[Othello]BO[8 {START} *];)\n".encode())
        while moves[-2:] != ["PA", "PA"]:
            commands.write((f"move {moves[-1]}\ngo\n" if moves else "go\n").encode())
            commands.flush()
            moves.append(next(line for line in replies if line.startswith(b"==="))[4:6].decode())
    played = "".join(move for move in moves if move != "PA")
    game = json.loads(program.run("convert", "-", "--to", "json", stdin=played))
    require(game["finished"], f"an unfinished game: {played}")
    return f"a game over NBoard: {len(played) // 2} moves, result {game['result']}"


def check_solve(program: Program) -> str:
    require_solution(json.loads(program.run("solve", ENDGAME, "--threads", "2", "--json")))
    return f"a solve: {ENDGAME_SOLUTION['score']}"


def check_server(program: Program) -> str:
    with program.start("serve", "--listen", "127.0.0.1:0", "--hash", "4") as (_, output):
        address = output.readline().decode().split()[-1]
        request = urllib.request.Request(
            f"http://{address}/v1/analyse",
            json.dumps({"board": ENDGAME, "depth": 60}).encode(),
            {"Content-Type": "application/json"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            require_solution(json.load(response))
    return "a server: the same solve over HTTP"


def check_match(program: Program) -> str:
    command = [*program.as_child, "--hash", "1"]
    specs = [json.dumps({"protocol": name, "command": command}) for name in ("nboard", "gtp")]
    options = ["--games", "2", "--depth", "2", "--out", "対局 ü", "--json"]
    report = json.loads(program.run("match", "--engine", specs[0], "--engine", specs[1], *options))
    games = (program.folder / "対局 ü" / "games.ggf").read_bytes()
    require(report["games"] == games.count(b"\n") == 2 and b"forfeit" not in games, games)
    return "a match of two child processes, into a folder with a Japanese name"


def check_encodings(program: Program) -> str:
    names = {"shift_jis": "高梨", "cp1252": "Zoë", "koi8-r": "Иван", "utf-16": "𠮷田"}
    for encoding, name in names.items():
        game = f"(;GM[Othello]PB[{name}]BO[8 {START} *]B[F5];)\n"
        (program.folder / f"{name}.ggf").write_bytes(game.encode(encoding))
        read = program.run("convert", f"{name}.ggf", "--encoding", encoding, "--to", "json")
        require(json.loads(read)["black"] == name, f"{encoding} gave {read}")
    return f"--encoding: {', '.join(names)}"


def check_bench(program: Program) -> str:
    first, *_, last = program.run("bench").splitlines()
    (nodes,) = re.findall(r"BENCH_NODES = (\d+)", BENCH_TEST.read_text(encoding="utf-8"))
    require(last.startswith(f"{nodes} nodes"), f"bench gave {last}, and not {nodes} nodes")
    require("portable" not in first, "no vector path is in use")
    return f"bench: {last}; {first}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="with SHA256SUMS beside it")
    parser.add_argument("--emulator", type=shlex.split, default=[], help="a command, such as wine")
    parser.add_argument(
        "--no-encodings", action="store_true", help="for a glibc with no converters"
    )
    arguments = parser.parse_args()
    archive: Path = arguments.archive

    content = archive.read_bytes()
    listed = (archive.parent / "SHA256SUMS").read_text().splitlines()
    require(f"{hashlib.sha256(content).hexdigest()}  {archive.name}" in listed, "a wrong checksum")
    with tempfile.TemporaryDirectory(prefix="outflank ", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        shutil.unpack_archive(archive, folder)
        require(any(folder.glob("*/NOTICES.txt")), "there are no licence notices")
        (packed,) = [*folder.glob("*/outflank.exe"), *folder.glob("*/bin/outflank")]
        file = Path(
            shutil.copy(packed, folder)
        )  # It has to work without the package's other files.
        sizes = len(content) / 1e6, file.stat().st_size / 1e6
        print(f"{archive.name}: {sizes[0]:.1f} MB, with a program of {sizes[1]:.1f} MB", flush=True)
        program = Program(arguments.emulator, file, folder)
        checks = [check_game, check_solve, check_server, check_match, check_bench]
        for check in checks + ([] if arguments.no_encodings else [check_encodings]):
            print(f"  ok  {check(program)}", flush=True)


if __name__ == "__main__":
    main()
