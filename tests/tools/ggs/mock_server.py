"""A stand-in for a GGS server on loopback. It writes what the real one writes, and checks moves."""

import socket
import time

from tools.match.fake_engine import START, Board

LOGIN, PASSWORD = "bot", "open sesame"
ASK_LOGIN = ": Enter login (yours, or one you'd like to use)."
HANG_SECONDS = 120


class Connection:
    """The server's end of one connection of the client."""

    def __init__(self, listener):
        self.socket = listener.accept()[0]
        self.socket.settimeout(HANG_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.lines = self.socket.makefile()
        self.settings = []

    def close(self):
        self.lines.close()
        self.socket.close()

    def write(self, *lines):
        self.socket.sendall("".join(line + "\r\n" for line in lines).encode())

    def read(self):
        return self.lines.readline().strip()

    def ask_for_password(self):
        self.write("Welcome", ASK_LOGIN)
        assert self.read() == LOGIN
        self.write(": Enter your password.")
        return self.read()

    def log_in(self):
        assert self.ask_for_password() == PASSWORD
        self.write("READY")
        while "tell /os open 1" not in self.settings:
            self.settings.append(self.read())
            assert self.settings[-1]
        return self

    def tell(self, text, sender="/os"):
        self.write("", f"{sender}: " + text.replace("\n", "\r\n|"), "READY")

    def command(self):
        while (line := self.read()) == "tell /os continue":
            self.settings.append(line)
        return line.removeprefix("tell /os ")

    def challenge(self, terms="01:00//02:00       8b U", challenger="alice", tail=""):
        self.tell(f"+   .8 1720.0 {challenger:8} {terms} 1720.0 {LOGIN:8}{tail}")
        return self.command()

    def start(self, kind):
        self.tell(f"+ match .5 1720 alice 1720 {LOGIN} {kind} U ")

    def finish(self, kind, result):
        self.tell(f"- match .5 1720 alice 1720 {LOGIN} {kind} U {result} ")


def drawn(board):
    letters = "   A B C D E F G H"
    rows = [f" {n + 1} {' '.join(board.cells[8 * n : 8 * n + 8])} {n + 1} " for n in range(8)]
    return "\n".join([letters, *rows, letters, "", f"{board.side} to move", ""]).replace("X", "*")


class Table:
    """One board. The opponent plays its first legal move, and writes `scribble` inside it."""

    def __init__(
        self, link, black, id=".5", kind="8", seconds=600, start=(START, "X"), other="alice"
    ):
        self.link, self.id, self.kind, self.seconds, self.start = link, id, kind, seconds, start
        self.names = {"X": black, "O": other if black == LOGIN else LOGIN}
        self.board, self.moves, self.texts = Board(*start), [], []
        self.komi, self.scribble, self.asked = "?", "", time.monotonic()

    def is_over(self):
        return not self.board.moves("X") and not self.board.moves("O")

    def is_clients_turn(self):
        return self.names[self.board.side] == LOGIN

    def state(self, board):
        clock = "{:02}:{:02},1:0//02:00,1:0".format(*divmod(int(self.seconds), 60))
        marks = "??" if "k" in self.kind and self.komi == "?" else "*O"
        players = zip(self.names.values(), marks, strict=True)
        seats = "".join(f"{name:8} (1720.0 {mark}) {clock}\n" for name, mark in players)
        return f"{seats}\n{drawn(board)}"

    def send(self, word, middle):
        self.asked = time.monotonic()
        head = f"{word} {self.id} {self.kind} K{self.komi}"
        self.link.tell(f"{head}\n{middle}{self.state(self.board)}")

    def join(self):
        moves = "".join(f"{number:3}: {text}\n" for number, text in enumerate(self.texts, 1))
        past = self.state(Board(*self.start)) + moves if moves else "  0: PASS\n"
        self.send("join", f"{len(self.moves)} move(s)\n{past}")

    def update(self):
        self.send("update", f"{len(self.texts):3}: {self.texts[-1]}\n")

    def play(self, text):
        move = "pass" if text.startswith("pa") else text[0] + text.partition("/")[0][-1]
        self.board.play(move)
        self.moves.append(move)
        self.texts.append(text)

    def take(self, command):
        """Plays the client's move, and charges the time that the server saw it take."""
        word, id, text = command.split()
        assert (word, id) == ("play", self.id)
        self.seconds -= time.monotonic() - self.asked
        assert self.seconds > 0
        self.play(text)

    def play_for_opponent(self):
        self.play(self.scribble.join(moves[0]) if (moves := self.board.moves()) else "pa")

    def play_on(self, plies=200):
        while not self.is_over() and len(self.moves) < plies:
            if self.is_clients_turn():
                self.take(self.link.command())
            else:
                self.play_for_opponent()
            self.update()

    def margin_of_opponent(self):
        return self.board.margin() * (-1 if self.names["X"] == LOGIN else 1)
