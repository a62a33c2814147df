"""outflank.arrays, against Board and the engine, and the Gymnasium environment."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from python_support import MIDGAME, boards_of_all_stages

from outflank import BLACK, Board, Engine, IllegalMoveError, InputError, Limit
from outflank.arrays import Boards, transform_actions
from outflank.gym import OthelloEnv
from positions import BLACK_MUST_PASS, WIPEOUT, random_boards
from program import FIXTURES

MIXED = [*boards_of_all_stages(60), Board(BLACK_MUST_PASS), Board(WIPEOUT)]


def plane(board, color):
    return [[board.color_at(column + row) is color for column in "abcdefgh"] for row in "12345678"]


def test_whole_games_agree_with_board():
    boards, singles = Boards.start(30), [Board() for _ in range(30)]
    rng, passes = np.random.default_rng(1), 0
    for ply in range(75):
        assert list(boards) == singles
        assert [list(np.flatnonzero(row)) for row in boards.legal_mask()] == [
            board.legal_squares() for board in singles
        ]
        assert list(boards.is_game_over()) == [board.is_game_over() for board in singles]
        assert list(boards.black_to_move()) == [board.turn is BLACK for board in singles]
        board = singles[ply % 30]
        expected = [plane(board, board.turn), plane(board, board.turn.other)]
        assert boards.planes()[ply % 30].tolist() == expected
        actions = boards.choose(rng=rng)
        boards.push(actions)
        for board, action in zip(singles, actions, strict=True):
            if not board.is_game_over():
                passes += action == 64
                board.push(action)
    assert passes and len({board.transcript() for board in singles}) == 30
    assert list(boards.final_scores()) == [board.final_score().black() for board in singles]


def test_shapes_and_types_even_of_no_games():
    for count in (0, 3):
        boards = Boards.start(count)
        boards.push([37] * count)
        labels, values = boards.analyse(Limit(depth=1)), boards.move_values(Limit(depth=1))
        arrays = [boards.legal_mask(), boards.planes(), labels.scores, labels.exact, values]
        assert [(array.shape, array.dtype) for array in arrays] == [
            ((count, 65), bool),
            ((count, 2, 8, 8), np.uint8),
            ((count,), np.float32),
            ((count,), bool),
            ((count, 65), np.float32),
        ]
    assert len(Boards.of([])) == 0


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([37, 0], IllegalMoveError, "game 1: action 0 is not legal; legal: 19 26 37 44"),
        ([37, 64], IllegalMoveError, "action 64"),
        ([37, 27], IllegalMoveError, "action 27"),
        ([37, -27], IllegalMoveError, "action -27"),
        ([37, 37 + (1 << 32)], IllegalMoveError, "game 1"),
        ([37], InputError, r"2 integers, not int64 of shape \(1,\)"),
        ([37.0, 37.5], InputError, "float64"),
    ],
)
def test_a_bad_action_moves_no_game(actions, error, message):
    boards = Boards.start(2)
    with pytest.raises(error, match=message):
        boards.push(actions)
    assert list(boards) == [Board()] * 2


def test_selecting_copying_and_resetting():
    boards = Boards.of(["f5", Board(WIPEOUT), ["f5", 43], Board("f5d6c3").text()])
    twins = [boards[:], copy.copy(boards), Boards.of(boards), pickle.loads(pickle.dumps(boards))]
    before = list(boards)
    boards.reset(boards.is_game_over())
    assert list(boards) == [Board("f5"), Board(), Board("f5d6"), Board("f5d6c3")]
    assert [list(twin) for twin in twins] == [before] * 4
    assert list(Boards.concatenate([boards[[3]], boards[::2]])) == [before[i] for i in (3, 0, 2)]
    assert boards[-1] == boards[np.int64(3)]
    boards.push(np.array([43, 0, 37, 0, 18, 0, 19, 0], np.uint8)[::2])
    with pytest.raises(InputError, match="4 booleans"):
        boards.reset([0, 1, 0, 1])
    with pytest.raises(IllegalMoveError, match="position 1: move 2, a1"):
        Boards.of(["f5", "f5a1"])


def test_a_stored_pickle_opens():
    boards = pickle.loads((FIXTURES / "array-boards-v1.pickle").read_bytes())
    assert list(boards) == [Board("f5"), Board(BLACK_MUST_PASS)]
    assert [list(np.flatnonzero(row)) for row in boards.legal_mask()] == [[29, 43, 45], [64]]


def test_a_symmetry_turns_boards_policies_and_actions_alike():
    boards = Boards.of(MIXED)
    actions = boards.choose(rng=1)
    moved = boards.copy()
    moved.push(actions)
    for symmetry in (*range(8), np.arange(len(boards)) % 8):
        images, mask = boards.transformed(symmetry, boards.legal_mask())
        assert (mask == images.legal_mask()).all()
        images.push(transform_actions(actions, symmetry))
        assert list(images) == list(moved.transformed(symmetry))
    images = [Boards.of([MIDGAME]).transformed(symmetry)[0] for symmetry in range(8)]
    assert len({image.key() for image in images}) == 8
    assert len({image.key(symmetric=True) for image in images}) == 1
    assert (boards.transformed(1).planes() == boards.planes()[..., ::-1]).all()
    with pytest.raises(InputError, match="from 0 to 7"):
        boards.transformed(8)


def test_labels_are_the_engines_and_never_from_the_book_or_a_bound():
    positions = [Board("f5d6"), *random_boards(13, 4), *MIXED]
    with Engine.embedded() as engine:
        usual = {engine.analyse(board, Limit(depth=3)).kind for board in positions}
        limit = Limit(depth=3, exact_empties=13)
        infos = [engine.analyse(board, limit, book=False, multipv=64) for board in positions]
        bests = [engine.analyse(board, limit, book=False) for board in positions]
    assert usual == {"book", "estimate", "wld", "exact"}
    boards = Boards.of(positions)
    for workers in (1, 3):
        labels = boards.analyse(Limit(depth=3), workers=workers)
        assert list(labels.scores) == [np.float32(float(info.score)) for info in bests]
        assert list(labels.exact) == [info.kind == "exact" for info in bests]
        assert list(labels.moves) == [number(info.move) for info in bests]
    values = boards.move_values(Limit(depth=3))
    assert (~np.isnan(values) == boards.legal_mask()).all()
    for row, info in zip(values, infos, strict=True):
        for line in info.lines if info.move else []:
            assert row[number(line.move)] == np.float32(float(line.score))


def number(move):
    return 64 if move is None or move == "pass" else move.square


def test_a_bad_limit_or_option_is_refused():
    boards = Boards.start(1)
    assert not boards.analyse(Limit(depth=0)).exact[0]
    for call, message in [
        (lambda: boards.analyse(Limit(depth=99)), "depth"),
        (lambda: boards.move_values(Limit(depth=0)), "depth"),
        (lambda: boards.analyse(book=True), "book"),
        (lambda: boards.analyse(vary=2), "vary"),
        (lambda: transform_actions([-1], 0), "an action is"),
        (lambda: boards.choose(skill=11), "skill"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def test_one_generator_gives_a_repeatable_stream_of_games_and_a_skill_beats_chance():
    def play(rng, workers):
        boards = Boards.start(24)
        while not boards.is_game_over().all():
            skilled = boards.choose(skill=3, rng=rng, workers=workers)
            boards.push(np.where(boards.black_to_move(), skilled, boards.choose(rng=rng)))
        assert (boards.final_scores() > 0).sum() >= 20
        return [board.key() for board in boards]

    rng = np.random.default_rng(7)
    first, second = play(rng, 1), play(rng, 1)
    assert len({*first, *second}) == 48
    assert play(np.random.default_rng(7), 2) == first


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("keywords", [{}, {"color": None, "opening_moves": 6, "skill": None}])
def test_gymnasiums_checker(keywords):
    check_env(gymnasium.make("outflank/Othello-v0", **keywords).unwrapped)


@pytest.mark.parametrize("color", ["black", "white"])
def test_one_seed_gives_a_repeatable_stream_of_different_games(color):
    def games(seed):
        env, played = OthelloEnv(skill=3, color=color), []
        for episode in range(6):
            _, info = env.reset(seed=None if episode else seed)
            rewards, ended = [], False
            while not ended:
                observation, reward, ended, _, info = env.step(info["action_mask"].argmax())
                rewards.append(reward)
            score = env.board.final_score().pov(color)
            assert (rewards[-1], any(rewards[:-1]), info["score"]) == (np.sign(score), False, score)
            assert observation[0].tolist() == plane(env.board, env.color)
            played.append(env.board.transcript())
        return played

    assert games(1) == games(1)
    assert len({*games(1), *games(2)}) == 12


def test_an_illegal_action_loses_the_game():
    env = OthelloEnv()
    env.reset(seed=1)
    _, reward, ended, _, info = env.step(0)
    assert (reward, ended, info["illegal_action"], env.action_masks().any()) == (-1, 1, 1, 0)
    assert list(np.flatnonzero(env.reset()[1]["action_mask"])) == [19, 26, 37, 44]
    with pytest.raises(InputError, match="skill"):
        OthelloEnv(skill=11)
