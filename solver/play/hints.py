"""Hints for a game in progress: the next move, every move's verdict, and the move that lost it."""

import time
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from heapq import heappop, heappush
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from fcq.solver.model.automatic import play_turn, turns_of
from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Limit, Outcome, Poll, takes_back
from fcq.solver.model.settings import Goal, Limits, Settings
from fcq.solver.packing import pack_moves, unpack_moves
from fcq.solver.results.auto_play import auto_played
from fcq.solver.solving.fewest_cells import MOMENT
from fcq.solver.solving.library import outcome_of

# Searching the game of a program that makes automatic moves, where cards may be taken back.
#
# Only there do those moves cost wins: a card that came back goes home again unless the next move covers it.
# A turn is a series of legal moves, so any position that the kernel proves lost is lost here too.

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


class Hint(NamedTuple):
    """If the game can be won and is not over, a `move`, and the `length` of a win that starts with it."""

    outcome: Outcome
    move: Move | None = None
    length: int | None = None


class TurningPoint(NamedTuple):
    """The most moves after which a game could still be won, if any are known, and the fewest that lost it."""

    winnable_after: int | None
    lost_after: int


class Hinter:
    """Remembers its searches. The limits hold for each position that it searches, and `seconds` for all.

    With `auto_play` it searches the game with automatic moves, which are neither hinted nor counted.
    """

    def __init__(
        self, limits: Limits, poll: Poll = None, seconds: float | None = None, auto_play: bool = False
    ) -> None:
        self._limits, self._poll, self.auto_play = limits, poll, auto_play
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._outcomes: dict[tuple[Board, Goal], Outcome] = {}
        self._lines: dict[tuple[Board, Goal], tuple[Outcome, list[Move]]] = {}

    def without_auto_play(self) -> "Hinter":
        other = copy(self)
        other.auto_play, other._lines = False, {}
        return other

    def hint(self, board: Board) -> Hint:
        """The next move of a short win. Following such hints never goes round in a loop.

        The first move of each position's own solution could loop, as two searches may undo each
        other. So the hint comes from all the solutions of the positions met before the next move that
        cannot be undone. The following hint looks at fewer positions, or at the same ones from a move
        nearer the end.
        """
        start = self._key(board)
        outcome = self._line(start, "short")[0]
        if outcome.verdict != "solved" or board.is_won():
            return Hint(outcome, length=outcome.length)
        lengths = self._lengths_near(start)
        afters = ((move, self._key(self._play(board, move))) for move in board.legal_moves())
        known = {move: lengths[after] for move, after in afters if after in lengths and after != start}
        move = min(known, key=known.__getitem__)
        return Hint(outcome, move, known[move] + 1)

    def judge_moves(self, board: Board, hint: Hint) -> Iterator[tuple[Move, Outcome]]:
        """Each legal move with the outcome after it. Of moves to like empty places, one stands for all.

        `hint` is this board's, which may settle some of them with no search.
        """
        for move in _choices(board):
            is_known = move == hint.move or hint.outcome.verdict == "unsolvable"
            yield move, hint.outcome if is_known else self._verdict(self._key(self._play(board, move)))

    def turning_point(self, positions: Sequence[Board]) -> TurningPoint:
        """Where a game was lost, from its start and the position after each turn. The last must be lost."""

        def verdict(played: int) -> str:
            return self._verdict(self._key(positions[played])).verdict

        lost = bisect_left(
            range(len(positions) - 1), True, key=lambda played: verdict(played) == "unsolvable"
        )
        unsure = bisect_left(range(lost), True, key=lambda played: verdict(played) != "solved")
        return TurningPoint(unsure - 1 if unsure else None, lost)

    def _play(self, board: Board, move: Move) -> Board:
        return play_turn(board, move)[1] if self.auto_play else board.play(move)

    def _key(self, board: Board) -> Board:
        """With two decks, the order of the columns decides which of two like cards goes home by itself."""
        return board if self.auto_play and board.rules.decks > 1 else _in_order(board)

    def _verdict(self, board: Board) -> Outcome:
        """Automatic moves are safe unless cards may be taken back."""
        return self._line(board, "any")[0] if self.auto_play and board.rules.take_back else self._solve(board)

    def _line(self, board: Board, goal: Goal) -> tuple[Outcome, list[Move]]:
        """The outcome in the player's game, and the player's own moves of any win."""
        if (board, goal) not in self._lines:
            outcome = self._solve(board, goal)
            line = unpack_moves(board, outcome.packed_moves) if outcome.packed_moves else []
            if self.auto_play and line:
                found = auto_played(board, line) or search_turns(
                    board, self._search, self._key, self._limits_left(), self._poll
                )
                if isinstance(found, Outcome):
                    outcome, line = found, []
                else:
                    outcome, line = outcome._replace(packed_moves=pack_moves(found, board.base)), found
            self._lines[board, goal] = outcome, [turn[0] for turn in turns_of(line)]
        return self._lines[board, goal]

    def _solve(self, board: Board, goal: Goal = "any") -> Outcome:
        if (board, goal) not in self._outcomes:
            self._outcomes[board, goal] = self._search(board, goal)
        return self._outcomes[board, goal]

    def _search(self, board: Board, goal: Goal = "any") -> Outcome:
        seconds = None if self._deadline is None else self._deadline - time.monotonic()
        if seconds is not None and seconds <= 0:
            return Outcome("undecided", "seconds")
        return outcome_of(
            board, Settings(rules=board.rules, limits=self._limits, goal=goal), self._poll, seconds
        )

    def _limits_left(self) -> Limits:
        if self._deadline is None:
            return self._limits
        left = max(self._deadline - time.monotonic(), MOMENT)
        return replace(self._limits, max_seconds=min(left, self._limits.max_seconds or left))

    def _progress(self, board: Board) -> tuple[object, int | None]:
        """Cards out of sequence, or else the redeals left; and cards home. No hint undoes a change in either.

        While a win needs a card taken back, the cards home do not count; the change is to need none.
        """
        pairs = (pair for column in board.columns for pair in pairwise(column))
        stage = board.rules.redeals or -sum(not board.builds(card, onto) for onto, card in pairs)
        if board.rules.take_back and takes_back(self._solve(board).packed_moves or b""):
            return stage, None
        return stage, sum(board.foundations)

    def _lengths_near(self, start: Board) -> dict[Board, int]:
        """The shortest known wins from the positions that solutions pass on their way to progress."""
        lengths: dict[Board, int] = {}
        earlier: defaultdict[Board, list[Board]] = defaultdict(list)
        waiting, met, progress = [start], {start}, self._progress(start)
        while waiting:
            board = waiting.pop()
            line = self._line(board, "short")[1]
            positions = map(self._key, accumulate(line, self._play, initial=board))
            for played, (before, after) in enumerate(pairwise(positions), 1):
                earlier[after].append(before)
                if self._progress(after) != progress:
                    lengths[after] = min(lengths.get(after, len(line)), len(line) - played)
                    break
                if after not in met:
                    met.add(after)
                    waiting.append(after)

        changed = deque(lengths)
        while changed:
            after = changed.popleft()
            for before in earlier[after]:
                if before not in lengths or lengths[after] + 1 < lengths[before]:
                    lengths[before] = lengths[after] + 1
                    changed.append(before)
        return lengths


def _in_order(board: Board) -> Board:
    """The one board that stands for all the orders of its cells, and of its columns if no redeal is left."""
    cells = sorted(filter(None, board.cells))
    empty = [None] * (len(board.cells) - len(cells))
    columns = board.columns if board.rules.redeals else tuple(sorted(board.columns))
    return board.with_parts(columns=columns, cells=(*cells, *empty))


def _choices(board: Board) -> Iterator[Move]:
    """The legal moves that lead to different positions."""
    met = {_in_order(board)}
    for move in board.legal_moves():
        if (after := _in_order(board.play(move))) not in met:
            met.add(after)
            yield move
