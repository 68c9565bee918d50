"""Solving for callers that keep no `Solver`. Making one costs more than most boards, so they are lent."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, DealError, check_type, shown, switch
from fcq.solver.model.outcome import Outcome, Poll
from fcq.solver.model.ranges import DealRanges, check_deal
from fcq.solver.model.rules import FREECELL, Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.results.record import Record
from fcq.solver.solving.solver import Solver

BATCH = 512  # deals for one call into the kernel,
BATCH_SECONDS = 0.005  # which ends early so that records come as they are found, and other threads run


def solve(board: Board, limits: Limits | None = None, *, auto_play: bool = False, **options: Any) -> Record:
    """Solve one board under its own rules. The record has the `verdict`, and a win's `moves`.

    `options` are those of `Settings`, such as `goal="short"` or `certify=True`.
    """
    check_type("board", board, Board, BoardError)
    settings = Settings(rules=board.rules, limits=Limits() if limits is None else limits, **options)
    auto_play = switch("auto_play", auto_play)
    return Record(settings, outcome_of(board, settings), given=board, auto_play=auto_play)


def solve_deals(
    deals: Iterable[int] | str,
    rules: Rules = FREECELL,
    limits: Limits | None = None,
    *,
    auto_play: bool = False,
    **options: Any,
) -> Iterator[Record]:
    """A record for each numbered deal, in order and as it is asked for. `deals` may be like `"1-100,617"`.

    It is faster than `solve(deal(number))`, since a record makes its board only when asked for it.
    """
    settings = Settings(rules=rules, limits=Limits() if limits is None else limits, **options)
    return _records(_numbers(deals, settings.numbering), settings, switch("auto_play", auto_play))


def _numbers(deals: Iterable[int] | str, numbering: str) -> Iterator[int]:
    if isinstance(deals, str):
        return (number for span in DealRanges.parse(deals, numbering).spans() for number in span)
    if isinstance(deals, bytes) or not isinstance(deals, Iterable):
        raise DealError(f"deals must be numbers, or text such as '1-100', not {shown(deals)}")
    return iter(deals) if isinstance(deals, range) else (check_deal(number, numbering) for number in deals)


def _records(numbers: Iterator[int], settings: Settings, auto_play: bool) -> Iterator[Record]:
    solver = Solver(settings)
    while waiting := list(islice(numbers, BATCH)):
        while waiting:
            outcomes = solver.solve_deals(waiting, BATCH_SECONDS)
            for number, outcome in zip(waiting, outcomes, strict=False):
                yield Record(settings, outcome, None, number, auto_play=auto_play)
            del waiting[: len(outcomes)]


def outcome_of(board: Board, settings: Settings, poll: Poll = None, seconds: float | None = None) -> Outcome:
    """`poll` is as for `Solver`, and `seconds` as for its `solve_within`."""
    idle = _idle_solvers(settings, poll)
    try:
        solver = idle.pop()
    except IndexError:
        solver = Solver(settings, poll)
    outcome = solver.solve(board) if seconds is None else solver.solve_within(board, seconds)
    idle.append(solver)
    return outcome


@lru_cache(maxsize=8)
def _idle_solvers(settings: Settings, poll: Poll) -> deque[Solver]:
    """One in use is not here, so threads never share it."""
    return deque(maxlen=2)
