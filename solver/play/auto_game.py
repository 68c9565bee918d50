"""Searching the game of a program that makes automatic moves, where cards may be taken back.

Only there do those moves cost wins: a card that came back goes home again unless the next move covers it.
A turn is a series of legal moves, so any position that the kernel proves lost is lost here too.
"""

import time
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from fcq.solver.model.automatic import play_turn
from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Limit, Outcome
from fcq.solver.model.progress import Poll
from fcq.solver.model.settings import Limits
from fcq.solver.packing import unpack_moves
from fcq.solver.results.auto_play import auto_played

BYTES_A_POSITION = 2000


def search_turns(
    start: Board, solve: Callable[[Board], Outcome], key: Callable[[Board], Board], limits: Limits, poll: Poll
) -> list[Move] | Outcome:
    """A win, with its automatic moves marked; or else a loss, or the limit that was met.

    `solve` judges a position without automatic moves, and `key` is the same for positions that play alike.
    """
    began, order, met = time.monotonic(), count(), {key(start)}
    frontier: list[tuple[int, int, Board, list[Move]]] = [(0, next(order), start, [])]
    unsure: Outcome | None = None
    while frontier:
        _, _, board, line = heappop(frontier)
        for move in board.legal_moves():
            turn, after = play_turn(board, move)
            if key(after) in met:
                continue
            met.add(key(after))
            if poll:
                poll()
            outcome = solve(after)
            if outcome.packed_moves is not None:
                if (rest := auto_played(after, unpack_moves(after, outcome.packed_moves))) is not None:
                    return line + turn + rest
                heappush(frontier, (len(outcome.packed_moves), next(order), after, line + turn))
            elif outcome.verdict != "unsolvable":
                unsure = outcome
            if limit := _limit_met(limits, len(met), time.monotonic() - began):
                return Outcome("undecided", limit)
    return unsure or Outcome("unsolvable")


def _limit_met(limits: Limits, positions: int, seconds: float) -> Limit | None:
    if limits.max_states and positions > limits.max_states:
        return "states"
    if limits.max_seconds and seconds > limits.max_seconds:
        return "seconds"
    return "memory" if positions * BYTES_A_POSITION > limits.max_memory else None
