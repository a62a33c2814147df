"""Clients for the program's pipes and sockets, and positions to ask it about."""

import http.client
import json
import os
import select
import signal
import socket
import subprocess
import time

from outflank import Board
from wine import UNDER_WINE

PATIENCE = 60  # Seconds; only a fault takes so long.

MIDGAME = "f5f6e6f4g5e7e3g6f7c5"
ENDLESS = {"moves": MIDGAME, "depth": 60, "book": False}
START_CELLS = "-" * 27 + "O*------*O" + "-" * 27


def value_after(board, move):
    """The exact score of a move, by plain minimax."""
    board.push(move)
    moves = board.legal_moves
    reply = max(value_after(board, m) for m in moves) if moves else board.final_score().relative
    board.pop()
    return -reply


def ggf(moves, tags=""):
    """As NBoard writes a game, passes included."""
    stack = Board(moves).move_stack
    played = "".join(f"{'BW'[ply % 2]}[{move[:2].upper()}]" for ply, move in enumerate(stack))
    return f"(;GM[Othello]{tags}TY[8]BO[8 {START_CELLS} *]{played};)"


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


class Peer:
    """One end of a dialogue in lines."""

    def __init__(self, source):
        self._source = source
        self._unread = b""

    def fileno(self):
        return self._source.fileno()

    def send(self, *lines):
        self.write("".join(f"{line}\n" for line in lines).encode())

    def line(self):
        """The next line, or None at the end."""
        while b"\n" not in self._unread:
            watcher = select.poll()
            watcher.register(self._source, select.POLLIN)
            assert watcher.poll(PATIENCE * 1000), "no answer"
            if not (chunk := os.read(self._source.fileno(), 1 << 16)):
                assert not self._unread
                return None
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode()

    def until(self, prefix):
        """The lines up to and with the first that starts so."""
        lines = [self.line()]
        while not lines[-1].startswith(prefix):
            lines.append(self.line())
        return lines

    def rest(self):
        """Ends the input, and returns all that is still said."""
        self.end_input()
        return list(iter(self.line, None))

    def gtp(self, command):
        self.send(command)
        return "\n".join(iter(self.line, ""))

    def post(self, request, **keys):
        self.send(json.dumps(request | keys))

    def reply(self):
        return json.loads(self.line())

    def ask(self, **keys):
        self.post(keys)
        return self.reply()


class PipePeer(Peer):
    def __init__(self, command, **options):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
        )
        super().__init__(self.process.stdout)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def end_input(self):
        self.process.stdin.close()

    def close(self):
        with self.process:
            self.process.kill()


class SocketPeer(Peer):
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        super().__init__(self.socket)

    def write(self, data):
        self.socket.sendall(data)

    def end_input(self):
        self.socket.shutdown(socket.SHUT_WR)

    def close(self):
        self.socket.close()


class Server:
    """`outflank serve`, or `study`, on a free port of loopback."""

    def __init__(self, program, *options, command="serve", **process_options):
        words = [program, command, "--listen", "127.0.0.1:0", "--hash", "4", *map(str, options)]
        self._pipe = PipePeer(words, **process_options)
        self._clients = []
        self.process = self._pipe.process
        self.address = self._pipe.line().removeprefix("listening on ")
        self.port = int(self.address.rpartition(":")[2])

    def connect(self):
        self._clients.append(SocketPeer(self.port))
        return self._clients[-1]

    def http(self, method, path, body=None, **headers):
        """The response, with its text as `body`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(
                method, path, json.dumps(body) if isinstance(body, dict | list) else body, headers
            )
            response = connection.getresponse()
            response.body = response.read().decode()
            return response
        finally:
            connection.close()

    def metric(self, name):
        lines = self.http("GET", "/metrics").body.splitlines()
        return float(dict(line.split() for line in lines if line[0] != "#")[f"outflank_{name}"])

    def wait_for(self, **metrics):
        wait_until(lambda: all(self.metric(name) == value for name, value in metrics.items()))

    def close(self):
        for client in self._clients:
            client.close()
        self.process.send_signal(signal.SIGINT if UNDER_WINE else signal.SIGTERM)
        try:
            assert self.process.wait(PATIENCE) == 0
        finally:
            self._pipe.close()
