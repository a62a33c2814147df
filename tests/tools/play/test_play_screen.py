"""The full screen, through a pseudo-terminal and a terminal emulator."""

import fcntl
import itertools
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte
import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, WIPEOUT

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE = 120


class Terminal:
    def __init__(self, words, folder, environment):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.resize(80, 24)
        self.first_settings = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *words],  # So that Ctrl-C is a signal, as under a shell.
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": ""} | environment,
        )

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def text(self):
        return "\n".join(self.screen.display)

    def wait_until(self, holds):
        """Reads until the program is silent for a moment and the screen is as wanted."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if select.select([self.master], [], [], 0.03)[0]:
                data = os.read(self.master, 1 << 16)
                self.received += data
                self.stream.feed(data)
            elif holds():
                return
        pytest.fail(f"the screen stayed at:\n{self.text()}")

    def press(self, keys, until):
        os.write(self.master, keys.encode())
        self.wait_until(until if callable(until) else lambda: until in self.text())

    def cell(self, square):
        """Its three characters on the ruled board."""
        row, column = self.screen.buffer[2 * int(square[1])], 4 + 4 * (ord(square[0]) - ord("a"))
        return [row[column + offset] for offset in range(3)]

    def shows(self, square):
        return "".join(character.data for character in self.cell(square))

    def squares_with(self, mark):
        return {c + r for c in "abcdefgh" for r in "12345678" if mark in self.shows(c + r)}

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.wait_until(lambda: True)
        assert termios.tcgetattr(self.slave) == self.first_settings
        assert self.received.count(b"\x1b[?1049h") == self.received.count(b"\x1b[?1049l")
        return self.process.returncode


@pytest.fixture
def start(outflank_bin, tmp_path):
    terminals = []

    def start_game(*options, until="to move", **environment):
        terminal = Terminal([outflank_bin, "play", "--hash", "1", *options], tmp_path, environment)
        terminals.append(terminal)
        terminal.press("", until)
        return terminal

    yield start_game
    for terminal in terminals:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.master)
        os.close(terminal.slave)


def test_the_board_is_green_and_marks_the_moves(start):
    terminal = start("--white", "human")
    assert terminal.squares_with("•") == {"d3", "c4", "f5", "e6"}
    assert terminal.cell("a1")[1].bg == "008700"
    assert (terminal.cell("d5")[1].fg, terminal.cell("d4")[1].fg) == ("000000", "ffffff")
    terminal.press("f5", "White to move")
    assert (terminal.shows("f5"), terminal.shows("e5")) == ("[●]", "(●)")
    assert "Black  4" in terminal.text()
    assert "White  1" in terminal.text()


def test_the_arrows_reach_every_legal_square_and_no_other(start):
    terminal = start("--white", "human", "--load", "f5d6c3d3c4f4")
    legal = set(Board("f5d6c3d3c4f4").legal_moves)
    # Leaving each square by each arrow in turn visits all that can be reached.
    arrows = {square: itertools.cycle([DOWN, UP, RIGHT, LEFT]) for square in legal}
    seen = terminal.squares_with(">")
    for _ in range(300):
        (square,) = terminal.squares_with(">")
        terminal.press(next(arrows[square]), lambda old=square: ">" not in terminal.shows(old))
        terminal.wait_until(lambda: terminal.squares_with(">"))
        seen |= terminal.squares_with(">")
        if seen >= legal:
            break
    assert seen == legal
    (square,) = terminal.squares_with(">")
    terminal.press("\r", f"Black plays {square}.")


def test_enter_after_a_typed_move_plays_no_second_one(start):
    terminal = start("--white", "human")
    terminal.press("f5\r\nmoves\r", "Moves:")
    assert "Moves: f5 " in terminal.text()


def test_hint_before_and_undo(start):
    terminal = start("--depth", "2")
    terminal.press("f5", "White plays")
    terminal.press("hint\r", "Hint:")
    (hinted,) = terminal.squares_with(">!<")
    assert f"Hint: {hinted}" in terminal.text()
    terminal.press("before\r", "Enter returns")
    assert terminal.shows("f5") == "[●]"
    terminal.press("\r", "Black to move")
    assert terminal.shows("f5") != "[●]"
    terminal.press("undx\x7fo\r", "Took back f5")
    assert terminal.squares_with("●") == {"d4", "e4", "d5", "e5"}


def test_commands_work_while_the_computer_thinks(start):
    terminal = start("--depth", "60", "--no-book")
    terminal.press("f5", "Thinking")
    terminal.press("depth 1\r", "White plays")


def test_a_pass_is_announced(start):
    start("--white", "human", "--load", BLACK_MUST_PASS[:-2]).press("b7", "Black has no move")


def test_a_position_is_typed_in(start):
    terminal = start("--white", "human")
    terminal.press(
        "setup black\r-OX-----\r" + "--------\r" * 7, lambda: "•" in terminal.shows("a1")
    )
    assert terminal.squares_with("●") == {"b1", "c1"}


def test_a_whole_game_ends_with_the_offer_of_another(start):
    terminal = start("--white", "human")
    terminal.press(WIPEOUT, "The game turned")
    assert "Black wins by 64" in terminal.text()
    terminal.press("y\r", "Black to move")
    terminal.press("quit\r", "")
    assert terminal.wait_for_exit() == 0


def test_the_computer_against_itself_can_be_paused(start):
    terminal = start("--black", "computer", "--skill", "0", until="White plays")
    terminal.press("stop\r", "(paused)")


def test_help_fits_the_screen(start):
    terminal = start()
    terminal.press("help\r", "setup [SIDE]")
    assert "hint  " in terminal.text()


@pytest.mark.parametrize("how", ["ctrl-c", signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_restores_the_terminal_and_keeps_the_game(start, run, how):
    terminal = start("--depth", "60", "--no-book")
    terminal.press("f5", "Thinking")
    if how == "ctrl-c":
        terminal.press("\x03", "")
    else:
        terminal.process.send_signal(how)
    assert terminal.wait_for_exit() == 128 + (signal.SIGINT if how == "ctrl-c" else how)
    assert b"--load outflank-game.ggf" in terminal.received.split(b"\x1b[?1049l")[-1]
    assert "Moves: f5\n" in run("play", "--white", "human", "--load", "outflank-game.ggf")


def test_a_small_window_without_colour_or_unicode(start):
    terminal = start("--white", "human", NO_COLOR="1", LC_ALL="C")
    terminal.resize(1, 1)
    terminal.press("f5", lambda: True)
    terminal.resize(60, 14)
    terminal.press("", " 5  -  -  -  X (X)[X] -  - ")
    assert terminal.received.isascii()
    assert b"38;5" not in terminal.received


def test_tris_takes_the_keypad(start):
    terminal = start("--game", "tris")
    assert terminal.shows("a1").strip("<> ") == "7"
    terminal.press("1", "O plays 5.")
    assert (terminal.shows("a3"), terminal.shows("b2")) == (" X ", "[O]")
