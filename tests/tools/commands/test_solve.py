"""`outflank solve`: scores against plain minimax, checking, progress, Ctrl-C and resuming."""

import os
import pty
import re
import select
import signal
from pathlib import Path

import pytest

from outflank import Board
from positions import WIPEOUT, random_board
from protocol_support import PATIENCE, json_lines, value_after

FIXTURE = Path(__file__).parents[2] / "fixtures" / "solve-v1.jsonl"
TOO_HARD = random_board(2, 44).text()


@pytest.fixture(scope="module")
def problems():
    boards = [random_board(seed, 7) for seed in range(5)]
    return [(b, {move: value_after(b, move) for move in b.legal_moves}) for b in boards]


def obf(board, values):
    ranked = sorted(values.items(), key=lambda entry: -entry[1])
    return f"{board.text()};" + "".join(f" {move.upper()}:{value:+};" for move, value in ranked)


def test_multipv_scores_every_move_with_a_line_to_the_end(run, problems):
    text = "\n".join(obf(*problem) for problem in problems)
    replies = json_lines(run("solve", "-", "--multipv", 64, "--json", "--depth", 1, stdin=text))
    for (board, values), reply in zip(problems, replies, strict=True):
        assert {line["move"]: line["score"] for line in reply["lines"]} == values
        for line in reply["lines"]:
            end = board.copy()
            end.push_moves(line["pv"])
            assert (line["kind"], end.final_score().pov(board.turn)) == ("exact", line["score"])


def test_wld_proves_the_sign(run):
    text = "\n".join(random_board(seed, 15).text() for seed in range(6))
    exact, signs = (
        json_lines(run("solve", "-", "--json", *w, stdin=text)) for w in ([], ["--wld"])
    )
    assert {reply["kind"] for reply in exact} == {"exact"}
    assert "wld" in {reply["kind"] for reply in signs}
    for one, other in zip(exact, signs, strict=True):
        assert one["score"] * other["score"] > 0 or one["score"] == other["score"] == 0


def test_a_score_that_differs_from_the_files_fails(run, problems):
    board, values = problems[0]
    wrong = {move: value + 2 for move, value in values.items()}
    done = run("solve", "-", stdin=f"{obf(board, values)}\n{obf(board, wrong)}\n", status=1)
    best = max(values.values())
    assert done.stderr == f"position 2 is {best:+}, but the file has {best + 2:+}\n"
    assert "2 of 2 solved, 1 wrong" in done.stdout


def test_a_bad_row_is_named_and_the_rest_are_solved(run, tmp_path, problems):
    board = problems[0][0]
    rows = ["% Mine", board.text(), board.text()[3:], "", board.transcript(), WIPEOUT]
    (tmp_path / "set.obf").write_text("\r\n".join(rows), encoding="utf-8-sig")
    done = run("solve", "set.obf", "--json", status=2)
    assert [reply.get("kind") for reply in json_lines(done)] == ["exact", None, "exact", "exact"]
    assert "set.obf:3" in done.stderr


def test_a_budget_leaves_a_position_unsolved(run):
    done = run("solve", TOO_HARD, "--nodes", 1000, "--json", status=1)
    assert json_lines(done)[0]["kind"] == "estimate"
    assert "position 1 is not solved" in done.stderr


def test_progress_ctrl_c_and_resume(start, run, tmp_path, problems):
    first, last = problems[0][0].text(), problems[1][0].text()
    (tmp_path / "set.obf").write_text(f"{first}\n{TOO_HARD}\n{last}\n")
    words = "solve", "set.obf", "--json", "--resume", "done.jsonl", "--threads", 1
    screen, terminal = pty.openpty()
    try:
        solver = start(*words, cwd=tmp_path, stderr=terminal, env=os.environ | {"TERM": "xterm"})
        solved = solver.reply()
        shown = b""
        while not re.search(rb"1/3.*estimate.*nodes/s", shown):
            assert select.select([screen], [], [], PATIENCE)[0] and len(shown) < 10_000
            shown += os.read(screen, 1000)
        solver.process.send_signal(signal.SIGINT)
        cut_short = solver.reply()
        assert solver.process.wait(PATIENCE) == 130
    finally:
        os.close(screen)
        os.close(terminal)
    assert (cut_short["kind"], cut_short["stopped"]) == ("estimate", True)
    assert cut_short["move"] in Board(TOO_HARD).legal_moves

    journal = tmp_path / "done.jsonl"
    journal.write_text(journal.read_text() + '{"id":null,"si')  # As after a kill.
    again = json_lines(run(*words, "--nodes", 20_000, status=1))
    assert again[0] == solved  # Even its seconds.
    assert [reply["kind"] for reply in again] == ["exact", "estimate", "exact"]
    assert re.findall(r'"board":"(.*?)"', journal.read_text()) == [first, last]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_journal_of_version_1_is_read(run, tmp_path, encoding, newline):
    (tmp_path / "done.jsonl").write_text(FIXTURE.read_text(), encoding, newline=newline)
    board = re.search(r'"board":"(.*?)"', FIXTURE.read_text())[1]
    (fresh,) = json_lines(run("solve", board, "--json"))
    (stored,) = json_lines(run("solve", board, "--json", "--resume", "done.jsonl", "--nodes", 1))
    assert (stored["kind"], stored["score"]) == ("exact", fresh["score"])


def test_a_journal_that_lacks_its_last_line_end_loses_nothing(run, tmp_path):
    (tmp_path / "done.jsonl").write_text(FIXTURE.read_text().rstrip())
    run("solve", WIPEOUT, "--resume", "done.jsonl")
    assert (tmp_path / "done.jsonl").read_text().startswith(FIXTURE.read_text())


def test_a_journal_in_utf_16_is_not_added_to(run, tmp_path):
    (tmp_path / "done.jsonl").write_text(FIXTURE.read_text(), "utf-16")
    assert "save it as UTF-8" in run("solve", WIPEOUT, "--resume", "done.jsonl", status=2).stderr
    assert (tmp_path / "done.jsonl").read_text("utf-16") == FIXTURE.read_text()


@pytest.mark.parametrize(
    ("text", "flags"),
    [("my notes", []), (FIXTURE, ["--wld"]), (FIXTURE, ["--multipv", 2])],
    ids=["other-file", "wld", "multipv"],
)
def test_a_journal_of_another_job_is_left_alone(run, tmp_path, text, flags):
    text = text if isinstance(text, str) else text.read_text()
    (tmp_path / "done.jsonl").write_text(text)
    assert "done.jsonl" in run("solve", WIPEOUT, "--resume", "done.jsonl", *flags, status=2).stderr
    assert (tmp_path / "done.jsonl").read_text() == text


def test_a_hash_size_that_cannot_be_had(run):
    assert "memory" in run("solve", WIPEOUT, "--hash", 16_000_000, status=2).stderr
