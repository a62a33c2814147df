"""outflank.read_games and Engine.review."""

import io

import pytest
from python_support import MIDGAME, engine_processes

import outflank
from outflank import BLACK, WHITE, Board, Limit, read_games
from positions import WHITE_MUST_PASS, WIPEOUT, after_random_moves

PGN = f'[Black "Zoë"]\n[White "Ann"]\n[Date "2024.05.01"]\n\n{WIPEOUT}\n'
QUICK = Limit(depth=2, exact_empties=8, wld_empties=8)


def test_a_source_is_a_path_a_text_or_an_open_file(tmp_path):
    path = tmp_path / "game.pgn"
    path.write_text(PGN, encoding="utf-8-sig")
    sources = [path, str(path), PGN, PGN.encode(), io.StringIO(PGN)]
    (game,) = {game for source in sources for game in read_games(source)}
    assert (game.black, game.white, game.date) == ("Zoë", "Ann", "2024.05.01")
    assert (game.result, game.winner, game.board().result()) == (64, "black", "B+64")


def test_a_game_has_its_passes_and_every_position():
    (game,) = read_games(WHITE_MUST_PASS + "a7")
    assert (game.moves[-2:], game.result) == (["pass", "a7"], None)
    boards = list(game.boards())
    assert (boards[0], boards[-3], boards[-1]) == (Board(), Board(WHITE_MUST_PASS), game.board())


def test_a_position_is_a_game_without_moves():
    (game,) = read_games(Board("f5").text())
    assert (game.board(), game.moves) == (Board("f5"), [])


def test_a_bad_game_is_reported_and_the_others_are_read(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(f"{MIDGAME}\nf5d6a1\n{WIPEOUT}\n")
    games, errors = [], []
    with pytest.raises(outflank.InputError, match=r"games\.txt:2.*move 3, a1"):
        for game in read_games(path):
            games.append(game)
    assert [game.transcript for game in games] == [MIDGAME, WIPEOUT]
    assert list(read_games(path, on_error=errors.append)) == games
    assert len(errors) == 1 and "move 3, a1" in str(errors[0])


def test_an_error_has_the_code_of_its_cause():
    with pytest.raises(outflank.IllegalMoveError):
        list(read_games("f5d6a1"))
    errors = []
    list(read_games("f5d6a1", on_error=errors.append))
    list(read_games("(;GM[Othello]BO[8 ---];)", on_error=errors.append))
    assert [error.code for error in errors] == ["illegal_move", "bad_board"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError):
        next(read_games(tmp_path / "lost.ggf"))
    with pytest.raises(outflank.InputError, match=r"lost\.ggf"):
        next(read_games(str(tmp_path / "lost.ggf")))


def test_leaving_early_ends_the_reader():
    games = read_games(f"{MIDGAME}\n" * 5000)
    assert next(games).transcript == MIDGAME
    assert engine_processes()
    games.close()
    assert not engine_processes()


def test_a_review_adds_up_to_the_final_score(engine, tmp_path):
    board = after_random_moves(5, 80)
    review = engine.review(board, QUICK, book=False, skip=4, html=tmp_path / "game.html")
    assert [move.move for move in review.moves] == board.move_stack
    assert (review.game.board(), review.final_score) == (board, board.final_score())
    solved = [move for move in review.moves if move.kind == "exact"]
    swing = sum(-move.loss if move.side == BLACK else move.loss for move in solved)
    assert len(solved) >= 8 and solved[0].score.black() + swing == board.final_score().black()
    lost = sum(move.loss for move in review.moves[4:] if move.side == WHITE)
    assert review.totals[WHITE].loss == pytest.approx(lost, abs=0.3)
    assert not any(move.in_book for move in review.moves)
    assert "<html" in (tmp_path / "game.html").read_text()


def test_a_review_takes_any_form_of_one_game(engine):
    (game,) = read_games(PGN)
    reviews = [engine.review(form, QUICK) for form in (game, PGN, WIPEOUT, game.moves)]
    assert reviews[0].game == game
    assert all(len(review.moves) == 9 for review in reviews)
    with pytest.raises(outflank.InputError, match="move 3, a1"):
        engine.review("f5d6a1")
    with pytest.raises(outflank.InputError, match="more than one"):
        engine.review(f"{WIPEOUT}\n{MIDGAME}\n")
    with pytest.raises(outflank.InputError, match="depth"):
        engine.review(game, Limit(depth=99))
