"""A stand-in engine with its own rules, which misbehaves on request.

    fake_engine.py nboard|gtp|edax [KEY=VALUE ...]

pick=first|last|corner  which legal move it plays
delay=S                 seconds over each move
fault=NAME at=N         misbehave at the Nth move that this process is asked for
once=FILE               misbehave only if FILE does not exist, and make it
quirk=NAME              a lasting departure from the protocol, as real engines have
knows=COMMANDS          further GTP commands that it accepts
seconds=KIND            how it reads a GTP time: one of SECONDS_READERS
myname=NAME             what it calls itself over NBoard
log=FILE                append every command that it receives
pids=FILE               start a child that ignores signals, and append both process ids
"""

import os
import re
import signal
import subprocess
import sys
import time

START = "-" * 27 + "OX------XO" + "-" * 27
SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
OTHER = {"X": "O", "O": "X"}
SECONDS_READERS = {
    "any": str,
    "int": int,
    "float": float,
    "fragile": lambda text: text.isdigit() or sys.exit(1),
}


def ray(square, dx, dy):
    cells = ((square % 8 + dx * n, square // 8 + dy * n) for n in range(1, 8))
    return [8 * y + x for x, y in cells if 0 <= x < 8 and 0 <= y < 8]


RAYS = [[line for step in STEPS if len(line := ray(at, *step)) > 1] for at in range(64)]


class Board:
    def __init__(self, cells=START, side="X"):
        self.cells, self.side = list(cells), side

    def flips(self, square, side):
        found, cells, other = [], self.cells, OTHER[side]
        for line in RAYS[square] if cells[square] == "-" else ():
            for length, at in enumerate(line):
                if cells[at] != other:
                    if cells[at] == side:
                        found += line[:length]
                    break
        return found

    def moves(self, side=None):
        return [SQUARES[at] for at in range(64) if self.flips(at, side or self.side)]

    def play(self, move):
        if move in ("pa", "pass"):
            if self.moves():
                raise ValueError("a pass that is not forced")
        else:
            square = SQUARES.index(move)
            if not (flips := self.flips(square, self.side)):
                raise ValueError(f"{move} is illegal")
            for at in [square, *flips]:
                self.cells[at] = self.side
        self.side = OTHER[self.side]

    def margin(self):
        lead = self.cells.count("X") - self.cells.count("O")
        return lead + self.cells.count("-") * ((lead > 0) - (lead < 0))


def replay_ggf(text):
    """The board at the end of a game. Every pass must be there, under the right colour."""
    cells, side = re.search(r"BO\[8 (\S{64}) (.)\]", text.replace("*", "X")).groups()
    board = Board(cells, side)
    for color, move in re.findall(r"\b([BW])\[(\w\w)", text):
        assert board.side == {"B": "X", "W": "O"}[color]
        board.play(move.lower())
    return board


class Fake:
    def __init__(self, options):
        self.options = options
        self.quirk = options.get("quirk")
        self.board = Board()
        self.asked = 0

    def choose(self):
        self.asked += 1
        time.sleep(float(self.options.get("delay", 0)))
        due = "fault" in self.options and self.asked == int(self.options.get("at", 1))
        if due and self.claim_once() and (answer := self.misbehave(self.options["fault"])):
            return answer
        moves = self.board.moves() or ["pass"]
        if self.options.get("pick") == "corner":
            worth = dict.fromkeys(("a1", "a8", "h1", "h8"), 1)
            worth |= dict.fromkeys(("b2", "b7", "g2", "g7"), -1)
            return max(moves, key=lambda move: worth.get(move, 0))
        return moves[-1 if self.options.get("pick") == "last" else 0]

    def claim_once(self):
        try:
            open(
                self.options.get("once", os.devnull), "x" if "once" in self.options else "w"
            ).close()
        except FileExistsError:
            return False
        return True

    def misbehave(self, fault):
        print(f"about to {fault}", file=sys.stderr, flush=True)
        if fault == "exit_leaving_a_child":
            subprocess.Popen(["sleep", "600"])
        if fault.startswith("exit"):
            sys.exit(3)
        if fault == "signal":
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == "pause":
            time.sleep(0.3)
        if fault == "close":
            os.close(1)
        if fault in ("hang", "close"):
            time.sleep(600)
        while fault in ("flood", "endless_line"):
            sys.stdout.write(("status x\n" if fault == "flood" else "x") * 10_000)
        if fault == "flood_stderr":
            sys.stderr.write("noise\n" * 3_500_000)
        answers = {"illegal": "d4", "pass": "pass", "resign": "resign", "garbage": "z9];)\x1b[2J"}
        return answers.get(fault)

    def nboard(self, line):
        command, _, rest = line.partition(" ")
        if command == "nboard":
            return f"set myname {self.options.get('myname', 'Fake')}\n"
        if line.startswith("set nodes"):
            return "status error in 'set nodes': unknown option\n"
        if line.startswith("set game"):
            self.board = replay_ggf(rest)
        elif command == "move":
            self.board.play(rest[:2].lower())
        elif command == "ping":
            return f"pong {rest}\n"
        elif command == "hint":
            return f"search {self.board.moves()[0]} 0.5 0 1\n"
        elif command == "analyze":
            return "analysis 0 0.5\n"
        elif command == "go":
            move = self.choose()
            if self.quirk == "plays_on_go":
                self.board.play(move)
            if self.quirk == "blanks":
                return f"status thinking\r\n\r\n=== {move} 1.50 0.0\r\n"
            return f"=== {move.upper()}/1.50/0.01\n" * (2 if self.quirk == "answers_twice" else 1)
        return ""

    def gtp(self, line):
        words = line.partition("#")[0].lower().split()
        number = words.pop(0) if words and words[0].isdigit() else ""
        if not words:
            return ""
        try:
            reply = f"={number} {self.gtp_answer(*words)}"
        except (ValueError, KeyError, IndexError) as error:
            reply = f"?{number} {error}"
        if self.quirk == "blanks":
            return f"a banner\r\n{reply}\r\n\r\n\r\n"
        return reply + "\n\n"

    def gtp_answer(self, command, *arguments):
        answers = {"protocol_version": "2", "name": "Fake", "version": "1"}
        known = ["known_command", "list_commands", "boardsize", "clear_board", "komi", "quit"]
        known += ["play", "genmove", *answers, *self.options.get("knows", "").split()]
        if command not in known:
            raise ValueError("unknown command")
        if command == "list_commands":
            return "\n".join(known)
        if command == "known_command":
            return str(arguments[0] in known).lower()
        if command in ("time_settings", "time_left"):
            SECONDS_READERS[self.options.get("seconds", "any")](
                arguments[-2 if command == "time_left" else 0]
            )
        if command == "clear_board":
            self.board = Board()
        elif command == "gogui-setup":
            self.board = Board("-" * 64)
            for color, square in zip(arguments[::2], arguments[1::2], strict=True):
                self.board.cells[SQUARES.index(square)] = self.side_of(color)
        elif command == "gogui-setup_player":
            self.board.side = self.side_of(arguments[0])
        elif command in ("play", "genmove"):
            return self.gtp_move(self.side_of(arguments[0]), arguments[1:], command == "genmove")
        return answers.get(command, "")

    def side_of(self, color):
        sides = {"black": "X", "white": "O"}
        return (sides if self.quirk == "strict" else sides | {"b": "X", "w": "O"})[color]

    def gtp_move(self, side, squares, generate):
        """The quirk 'strict' refuses all that any real engine refuses."""
        if side != self.board.side:
            self.board.play("pass")
        if self.quirk == "refuses_moves" and not generate:
            raise ValueError("illegal move")
        move = self.choose() if generate else squares[0]
        if self.quirk == "strict" and move == "pass":
            raise ValueError("syntax error")
        if not generate or move in (self.board.moves() or ["pass"]):
            self.board.play(move)
        return move.upper() if generate else ""

    def edax(self, line):
        """What follows a command: the end of the prompt's line, a reply and the next prompt."""
        command, _, rest = line.partition(" ")
        reply = ""
        if command == "setboard":
            self.board = Board(*rest.split())
        elif command in (*SQUARES, "ps"):
            self.board.play("pass" if command == "ps" else command)
            reply = f"\nYou play {command.upper()}\n"
        elif command == "go":
            if (move := self.choose()) in self.board.moves():
                self.board.play(move)
            reply = f"12@73%  -04  0:00.032  116410  3637812 {move}\n\nEdax plays {move.upper()}\n"
        return f"\n{reply}4 - - . O * - - - 4  ply  1 (60 empties)\n\n>"

    def serve(self, protocol, lines, output):
        if protocol == "edax":
            output.write(">")
        for line in lines:
            if "log" in self.options:
                with open(self.options["log"], "a") as log:
                    log.write(line)
            output.write(getattr(self, protocol)(line.strip()))
            output.flush()
            if line.strip() == "quit":
                return


def start_stubborn_child(pids):
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    if (child := os.fork()) == 0:
        time.sleep(300)
        os._exit(0)
    with open(pids, "a") as file:
        file.write(f"{os.getpid()}\n{child}\n")


if __name__ == "__main__":
    fake = Fake(dict(argument.split("=", 1) for argument in sys.argv[2:]))
    if fake.quirk == "own_group":
        os.setsid()
    if "pids" in fake.options:
        start_stubborn_child(fake.options["pids"])
    fake.serve(sys.argv[1], sys.stdin, sys.stdout)
