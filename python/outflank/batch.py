"""Analysis of any number of positions, on this machine's cores or through any executor."""

import itertools
import json
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence, Sized
from concurrent.futures import Executor
from contextlib import ExitStack, closing

from outflank import _native
from outflank._engine_files import EngineFiles
from outflank._local_pool import LocalPool
from outflank._pipeline import Pipeline, row_text
from outflank._program import Option, Program, flags
from outflank._requests import Position, settings_members
from outflank._results_file import ResultsFile
from outflank._worker import Cancellation, Job
from outflank.board import Board
from outflank.errors import InputError
from outflank.info import Info
from outflank.limit import Limit

# Enough that one slow batch at the head of the line leaves no worker idle.
_BATCHES_A_WORKER = 4
_ASSUMED_CLUSTER_WORKERS = 32
_ALL_SQUARES = 64


def analyse_many(
    boards: Iterable[Position],
    limit: Limit | None = None,
    *,
    multipv: int | None = None,
    book: bool | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    output: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
    program: Program | None = None,
    options: Mapping[str, Option] | None = None,
) -> Generator[Info, None, None]:
    """Yields an Info for each position, in order. A bad row's has an `error`.

    Each score is an estimate or exact. The book answers only if you ask for it, and a score of
    the kind "wld" comes only if you give `wld_empties`.

    Args:
        boards: Boards, boards' texts or move lists. Only a bounded part is read ahead.
        limit, multipv: As for `Engine.analyse`.
        book: Whether the book may answer. By default, only if `options` has a `book`.
        executor: Where to run; each of its workers keeps one engine. By default, on this machine.
        workers: How many engines to start here (one a core by default), or how many of the
            executor's workers to keep busy (32, or one a core if that is more).
        output: A JSON-lines file that gets every row. Rows already in it are yielded from it, so
            the same call again resumes.
        progress: Whether to draw a bar, if tqdm is installed. By default, only where a
            person is watching: in a terminal or a notebook.
        program, options: As for `Engine.start`.
    """
    if isinstance(boards, str | Board):
        raise TypeError("analyse_many takes many positions: put a single one in a list")
    if workers is None:
        workers = max(_native.usable_cores(), 1 if executor is None else _ASSUMED_CLUSTER_WORKERS)
    elif workers < 1:
        raise InputError(f"workers must be at least 1, not {workers}")
    options = options or {}
    if book is None and options.get("book"):
        book = True
    settings = settings_members(limit, multipv=multipv, book=bool(book))
    exact = settings_members(limit, multipv=multipv, book=bool(book), exact_empties=_ALL_SQUARES)
    wants_wld = (limit and limit.wld_empties) or options.get("wld_empties")
    job = Job(
        program, tuple(flags(options)), settings, None if wants_wld else exact, Cancellation()
    )
    described = _describe(settings_members(limit, multipv=multipv, book=book), job.flags)
    total = len(boards) if isinstance(boards, Sized) else None
    rows: Iterator[Position] = iter(boards)
    has_lines = multipv is not None

    # The work is in a generator of its own so that bad arguments are refused by the call itself.
    def results(rows: Iterator[Position], pool: Executor | None) -> Generator[Info, None, None]:
        with ExitStack() as stack:
            advance = _progress_bar(stack, progress, total)
            files = EngineFiles(job.program, job.flags)
            file = None
            if output is not None:
                file = stack.enter_context(closing(ResultsFile(output, described, files)))
                for row in rows:
                    position, _ = row_text(row)
                    if (stored := file.recall(position)) is None:
                        rows = itertools.chain([row], rows)
                        break
                    advance(1)
                    yield Info(position, stored, has_lines)
            if pool is None:
                pool = stack.enter_context(LocalPool(workers))
            pipeline = Pipeline(job, files, pool, workers * _BATCHES_A_WORKER)
            for positions, replies in stack.enter_context(closing(pipeline.run(rows))):
                if file:
                    file.append(positions, replies)
                advance(len(replies))
                yield from map(Info, positions, replies, itertools.repeat(has_lines))

    return results(rows, executor)


def _describe(settings: str, option_flags: Sequence[str]) -> str:
    """The limit and the options that an answer depends on, as a JSON object."""
    members = settings + (f',"options":{json.dumps(option_flags)}' if option_flags else "")
    return f"{{{members.removeprefix(',')}}}"


def _progress_bar(
    stack: ExitStack, wanted: bool | None, total: int | None
) -> Callable[[int], object]:
    if wanted is None:
        wanted = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if wanted:
        try:
            from tqdm.auto import tqdm
        except ImportError:
            pass
        else:
            return stack.enter_context(tqdm(total=total, unit=" positions")).update
    return lambda _: None
