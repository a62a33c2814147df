"""outflank.Engine.embedded, and AsyncEngine over it and over a child process."""

import asyncio
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from python_support import (
    ENDLESS,
    MIDGAME,
    boards_of_all_stages,
    engine_processes,
    script,
    wait_until_searching,
)

import outflank
from outflank import AsyncEngine, Board, Engine, Limit

QUICK = Limit(depth=3)


@pytest.fixture
def embedded():
    with Engine.embedded(hash=8) as engine:
        yield engine


def test_it_answers_as_a_process_does_and_starts_none(embedded, engine):
    boards = boards_of_all_stages(60)
    with ThreadPoolExecutor(3) as pool:
        infos = list(pool.map(lambda board: embedded.analyse(board, QUICK, multipv=2), boards))
    assert infos == [engine.analyse(board, QUICK, multipv=2) for board in boards]
    assert embedded.play(MIDGAME, skill=3, seed=5) == engine.play(MIDGAME, skill=3, seed=5)
    assert embedded.pid is None and [each.pid for each in engine_processes()] == [engine.pid]
    assert embedded.review("f5d6c3", QUICK) == engine.review("f5d6c3", QUICK)


def test_its_options_are_those_of_start(run, tmp_path):
    book = tmp_path / run.write_book("book.json", {"moves": "f5f4", "score": 0})
    with Engine.embedded(book=book) as own, Engine.embedded(book=False, depth=2) as none:
        assert (own.play("f5").move, own.play("f5").kind) == ("f4", "book")
        assert (none.play("f5").kind, none.play("f5").depth) == ("estimate", 2)
    for options in ({"no_such_option": 1}, {"hash": -1}, {"eval": tmp_path / "eval"}):
        with pytest.raises(outflank.InputError, match=next(iter(options))):
            Engine.embedded(**options)


def test_bad_input_raises_and_the_engine_lives_on(embedded):
    with pytest.raises(outflank.IllegalMoveError, match="move 3, a1"):
        embedded.analyse("f5d6a1")
    with pytest.raises(outflank.InputError, match="depth"):
        embedded.analyse("f5", Limit(depth=61))
    assert embedded.analyse("f5", QUICK).move in Board("f5").legal_moves


def test_python_runs_during_a_search_and_closing_ends_it(embedded):
    analysis = embedded.analysis(MIDGAME)
    depths = [next(analysis).depth for _ in range(4)]  # Each needs the GIL, as the search goes on.
    assert depths == sorted(set(depths))
    assert embedded.analyse(MIDGAME, QUICK, book=False).depth == 3
    assert analysis.wait().final
    endless = embedded.analysis(MIDGAME)
    embedded.close()
    with pytest.raises(outflank.EngineError, match="closed"):
        endless.wait()
    assert "outflank-engine" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(
    "search",
    [
        "engine.analyse(deep, limit, book=False)",
        "Boards.of([deep] * 9).analyse(limit)",
        "outflank.solve(deep)",
    ],
    ids=["engine", "arrays", "solve"],
)
def test_ctrl_c_stops_a_search_and_python_exits_during_another(search):
    source = f"""
        import outflank
        from outflank.arrays import Boards
        engine, deep, limit = outflank.Engine.embedded(), "{MIDGAME}", outflank.Limit(depth=60)
        try:
            print("ready")
            {search}
        except KeyboardInterrupt:
            print(engine.analyse("f5", outflank.Limit(depth=2), book=False).depth)
        endless = engine.analysis(deep)
        next(endless)
    """
    with script(source) as python:
        python.stdout.readline()
        wait_until_searching(psutil.Process(python.pid))
        os.killpg(python.pid, signal.SIGINT)
        assert (*python.communicate(timeout=120), python.returncode) == ("2\n", "", 0)


@pytest.fixture(params=["start", "embedded"])
def starting(request):
    return getattr(AsyncEngine, request.param)(hash=8)


def test_many_coroutines_share_an_async_engine(starting, engine):
    boards = boards_of_all_stages(60)

    async def ask():
        async with starting as ours:
            with pytest.raises(outflank.IllegalMoveError):
                await ours.play("f5a1")
            assert (await ours.review("f5d6c3", QUICK)).game.transcript == "f5d6c3"
            return await asyncio.gather(*(ours.analyse(board, QUICK) for board in boards))

    assert asyncio.run(ask()) == [engine.analyse(board, QUICK) for board in boards]


def test_an_async_request_is_for_the_board_as_it_was_at_the_call(starting):
    async def ask():
        async with starting as ours:
            board, asked = Board(), [ours.analyse("nonsense")]
            for move in ("f5", "d6", "c3"):
                board.push(move)
                asked.append(ours.analyse(board, QUICK))
            return await asyncio.gather(*asked, return_exceptions=True)

    error, *infos = asyncio.run(ask())
    assert isinstance(error, outflank.InputError)
    assert [info.side for info in infos] == ["white", "black", "white"]


def test_cancelling_stops_the_search_and_an_analysis_streams(starting):
    async def ask():
        ours = await starting
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(ours.analyse(MIDGAME, ENDLESS, book=False), 0.1)
        async with ours.analysis(MIDGAME) as analysis:
            finals = []
            async for info in analysis:
                finals.append(info.final)
                if info.depth >= 4:
                    analysis.stop()
        assert finals == [False] * (len(finals) - 1) + [True]
        assert await analysis.wait() is analysis.info
        waiting = asyncio.create_task(ours.analyse(MIDGAME, ENDLESS, book=False))
        await asyncio.sleep(0)
        await ours.close()
        with pytest.raises(outflank.EngineError, match="closed"):
            await waiting

    asyncio.run(ask())
