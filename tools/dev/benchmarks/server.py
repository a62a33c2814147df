#!/usr/bin/env python3
"""Measures start-up and `outflank serve`: a crowd of connections, and the cost of one request.

Everything runs at the default limits. It exits with 1 if an answer is refused or differs from
that of an engine on a pipe.
"""

import argparse
import itertools
import json
import resource
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack

from analyse_many import peak_megabytes
from random_games import random_positions
from running_server import HOST, RunningServer, running_server

from outflank import find_program

MIDGAME = "f5f6e6f4g5e7e3g6f7c5"


def as_line(request: str) -> bytes:
    return f"{request}\n".encode()


def as_post(request: str) -> bytes:
    head = f"POST /v1/analyse HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {len(request)}"
    return f"{head}\r\n\r\n{request}".encode()


def receive(connection: socket.socket) -> bytes:
    """One reply, which in both protocols ends with the JSON object and a line end."""
    received = b""
    while not received.endswith(b"}\n"):
        if not (chunk := connection.recv(1 << 16)):
            sys.exit("the server closed a connection")
        received += chunk
    return received[received.index(b"{") :]


def essence(reply: bytes) -> object:
    return json.loads(reply) | {"seconds": None}


def seconds_to_first_answer(request: str) -> float:
    started, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen([find_program()], stdin=pipe, stdout=pipe, bufsize=0) as engine:
        assert engine.stdin is not None and engine.stdout is not None
        engine.stdin.write(as_line(request))
        engine.stdout.readline()
        return time.perf_counter() - started


def measure_start() -> None:
    searched = json.dumps({"moves": MIDGAME, "book": False})
    for name, request in (("of a game", "genmove b"), ("of a midgame search", searched)):
        waits = [1000 * seconds_to_first_answer(request) for _ in range(20)]
        median, worst = statistics.median(waits), max(waits)
        print(f"from starting to the first move {name}: median {median:.1f} ms, worst {worst:.1f}")


def answers_on_a_pipe(requests: list[str]) -> list[object]:
    answers = []
    pipe = subprocess.PIPE
    with subprocess.Popen([find_program()], stdin=pipe, stdout=pipe) as engine:
        assert engine.stdin is not None and engine.stdout is not None
        for request in requests:
            engine.stdin.write(as_line(request))
            engine.stdin.flush()
            answers.append(essence(engine.stdout.readline()))
        print(f"one engine with its 64 MB table: peak {peak_megabytes(engine.pid):.1f} MB")
    return answers


def measure_crowd(server: RunningServer, connections: int, asking: int, rounds: int) -> None:
    requests = [json.dumps({"board": b}) for b in itertools.islice(random_positions(), asking)]
    expected = answers_on_a_pipe(requests)
    with ExitStack() as opened:
        crowd = [
            (opened.enter_context(socket.create_connection((HOST, server.port))), framing)
            for framing in itertools.islice(itertools.cycle((as_line, as_post)), connections)
        ]
        print(f"{connections} connections, half of them HTTP: {server.megabytes():.1f} MB")
        turns = itertools.cycle(crowd)
        for _ in range(rounds):
            askers = list(itertools.islice(turns, asking))
            started = time.perf_counter()
            for (connection, framing), request in zip(askers, requests, strict=True):
                connection.sendall(framing(request))
            if [essence(receive(connection)) for connection, _ in askers] != expected:
                sys.exit("an answer was refused or wrong")
            seconds = time.perf_counter() - started
            print(f"  {asking} at once, all right, in {seconds:.2f} s: {server.megabytes():.1f} MB")


def measure_overhead(server: RunningServer, count: int) -> None:
    request = json.dumps({"moves": MIDGAME, "depth": 1, "book": False})
    print("a depth-1 request, less its search:")
    for name, message in (("JSON lines", as_line(request)), ("HTTP", as_post(request))):
        extras, searching, cpu = [], 0.0, server.cpu_seconds()
        with socket.create_connection((HOST, server.port)) as connection:
            for _ in range(count):
                started = time.perf_counter()
                connection.sendall(message)
                reply = receive(connection)
                round_trip = time.perf_counter() - started
                search = json.loads(reply)["seconds"]
                extras.append(1000 * (round_trip - search))
                searching += search
        cpu = 1000 * (server.cpu_seconds() - cpu - searching) / count
        print(
            f"  {name}: round trip median {statistics.median(extras):.3f} ms, 99th percentile "
            f"{statistics.quantiles(extras, n=100)[-1]:.3f} ms; the server's CPU time {cpu:.3f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connections", type=int, default=1000)
    parser.add_argument("--asking", type=int, default=250)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--requests", type=int, default=5000, help="for the cost of one")
    given = parser.parse_args()

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    measure_start()
    with running_server(find_program()) as server:
        measure_crowd(server, given.connections, given.asking, given.rounds)
        measure_overhead(server, given.requests)


if __name__ == "__main__":
    main()
