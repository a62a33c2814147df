"""The answers of analyse_many come from one program and one set of its files."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from python_support import engine_processes

import outflank
from outflank import Limit, analyse_many
from program import FIXTURES

LIMIT = Limit(depth=2)


@pytest.fixture
def book(run, tmp_path):
    """Writes a book whose one answer to f5 is the given move."""

    def write(move):
        return tmp_path / run.write_book("book.json", {"moves": "f5" + move, "score": 0})

    return write


def moves(rows=1, **keywords):
    return [
        info.move for info in analyse_many(["f5"] * rows, LIMIT, workers=1, book=True, **keywords)
    ]


def wrapper(folder, line):
    path = folder / "engine.sh"
    path.write_text(f'#!/bin/sh\n{line}\nexec "$OUTFLANK_BIN" "$@"\n')
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("named_in", ["options", "command", "config", "script"])
def test_an_output_does_not_resume_with_another_file(book, outflank_bin, tmp_path, named_in):
    path, output, config = book("d6"), tmp_path / "rows.jsonl", tmp_path / "config.json"
    config.write_text(json.dumps({"book": str(path)}))
    engine = {
        "options": {"options": {"book": path}},
        "command": {"program": [outflank_bin, f"--book={path}"]},
        "config": {"options": {"config": config}},
        "script": {"program": wrapper(tmp_path, f"set -- --book {path}")},
    }[named_in]
    assert moves(output=output, **engine) == ["d6"]
    stored = output.read_bytes()
    book("f6")
    with pytest.raises(outflank.InputError, match=r"line 1: .*another version of .*book\.json"):
        moves(2, output=output, **engine)
    assert output.read_bytes() == stored
    book("d6")
    assert moves(2, output=output, **engine) == ["d6", "d6"]


def test_an_output_does_not_resume_with_another_program(tmp_path):
    output = tmp_path / "rows.jsonl"
    moves(output=output, program=wrapper(tmp_path, "# one"))
    with pytest.raises(outflank.InputError, match="another version of the program"):
        moves(output=output, program=wrapper(tmp_path, "# two"))


@pytest.mark.parametrize("launcher", ["nice", "script"])
def test_a_program_on_the_path_counts_behind_a_launcher(tmp_path, monkeypatch, launcher):
    output, folder = tmp_path / "rows.jsonl", tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder), prepend=":")
    program = ["nice", "engine.sh"] if launcher == "nice" else wrapper(tmp_path, "exec engine.sh")
    wrapper(folder, "# one")
    moves(output=output, program=program)
    wrapper(folder, "# two")
    with pytest.raises(outflank.InputError, match=r"another version of engine\.sh"):
        moves(output=output, program=program)


def test_what_the_engine_writes_is_no_change(tmp_path):
    starts, log = tmp_path / "starts.txt", tmp_path / "engine.txt"
    starts.write_text("from an earlier run\n")
    program = wrapper(tmp_path, f"echo started >> {starts}")
    options = {"log_file": log, "log_level": "debug"}
    for rows in (1, 2, 3):
        assert len(moves(rows, output=tmp_path / "out", program=program, options=options)) == rows
    assert starts.read_text().count("started") == 3 and log.stat().st_size > 0


def test_an_output_without_checksums_resumes(tmp_path):
    output = shutil.copy(FIXTURES / "analyse-many-v1.jsonl", tmp_path)
    with open(output) as file:
        stored = [json.loads(line)["position"] for line in file]
    for more in (["f5"], ["f5", "f5f6"]):
        infos = analyse_many(stored + more, LIMIT, output=output)
        assert [info.position for info in infos] == stored + more


def test_a_reused_executor_takes_up_a_changed_file(book):
    with ThreadPoolExecutor(1) as executor:
        for move in ("d6", "f6"):
            assert moves(executor=executor, options={"book": book(move)}) == [move]


def test_a_run_ends_before_a_restarted_engine_answers_from_another_file(book):
    infos = analyse_many(["f5"] * 5000, LIMIT, workers=1, options={"book": book("d6")})
    seen = {next(infos).move}
    book("f6")
    (process,) = engine_processes()
    process.kill()
    with pytest.raises(outflank.InputError, match=r"began with another version of .*book\.json"):
        for info in infos:
            seen.add(info.move)
    assert seen == {"d6"}
