"""Hints for a game in progress: the next move, every move's verdict, and the move that lost it."""

import time
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from fcq.solver.model.automatic import turns_of
from fcq.solver.model.board import Board, sound_board
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Outcome, takes_back
from fcq.solver.model.progress import Poll
from fcq.solver.model.settings import Goal, Limits, Settings
from fcq.solver.packing import unpack_moves
from fcq.solver.results.auto_play import auto_played
from fcq.solver.solving.library import outcome_of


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
    """Remembers its searches. The limits hold for each position that it searches, and `seconds` for all."""

    def __init__(self, limits: Limits, poll: Poll = None, seconds: float | None = None) -> None:
        self._limits, self._poll = limits, poll
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._outcomes: dict[tuple[Board, Goal], Outcome] = {}

    def hint(self, board: Board) -> Hint:
        """The next move of a short win. Following such hints never goes round in a loop.

        The first move of each position's own solution could loop, as two searches may undo each
        other. So the hint comes from all the solutions of the positions met before the next move that
        cannot be undone. The following hint looks at fewer positions, or at the same ones from a move
        nearer the end.
        """
        start = _in_order(board)
        outcome = self._solve(start, "short")
        if outcome.verdict != "solved" or board.is_won():
            return Hint(outcome, length=outcome.length)
        lengths = self._lengths_near(start)
        known = {move: lengths[after] for move, after in _choices(board) if after in lengths}
        move = min(known, key=known.__getitem__)
        return Hint(outcome, move, known[move] + 1)

    def auto_play_hint(self, board: Board) -> Hint:
        """The same for a program with automatic moves, which are neither hinted nor counted."""
        hint = self.hint(board)
        after = hint.move and board.play(hint.move)
        if not (hint.move and after) or (rest := self._solve(after, "short").packed_moves) is None:
            return hint
        line = auto_played(board, [hint.move, *unpack_moves(after, rest)])
        return Hint(hint.outcome, line[0], len(turns_of(line))) if line else hint

    def judge_moves(self, board: Board, hint: Hint) -> Iterator[tuple[Move, Outcome]]:
        """Each legal move with the outcome after it. Of moves to like empty places, one stands for all.

        `hint` is this board's, which may settle some of them with no search.
        """
        for move, after in _choices(board):
            is_known = move == hint.move or hint.outcome.verdict == "unsolvable"
            yield move, hint.outcome if is_known else self._solve(after)

    def turning_point(self, positions: Sequence[Board]) -> TurningPoint:
        """Where a game was lost, from its start and the position after each turn. The last must be lost."""

        def verdict(played: int) -> str:
            return self._solve(_in_order(positions[played])).verdict

        lost = bisect_left(
            range(len(positions) - 1), True, key=lambda played: verdict(played) == "unsolvable"
        )
        unsure = bisect_left(range(lost), True, key=lambda played: verdict(played) != "solved")
        return TurningPoint(unsure - 1 if unsure else None, lost)

    def _solve(self, board: Board, goal: Goal = "any") -> Outcome:
        if (board, goal) not in self._outcomes:
            seconds = None if self._deadline is None else self._deadline - time.monotonic()
            if seconds is not None and seconds <= 0:
                return Outcome("undecided", "seconds")
            settings = Settings(rules=board.rules, limits=self._limits, goal=goal)
            self._outcomes[board, goal] = outcome_of(board, settings, self._poll, seconds)
        return self._outcomes[board, goal]

    def _progress(self, board: Board) -> tuple[int, int | None]:
        """Cards out of sequence, and cards home. No hint undoes a change in either.

        While a win needs a card taken back, the cards home do not count; the change is to need none.
        """
        pairs = (pair for column in board.columns for pair in pairwise(column))
        out_of_sequence = sum(not board.rules.builds(card, onto) for onto, card in pairs)
        if board.rules.take_back and takes_back(self._solve(board).packed_moves or b""):
            return out_of_sequence, None
        return out_of_sequence, sum(board.foundations)

    def _lengths_near(self, start: Board) -> dict[Board, int]:
        """The shortest known wins from the positions that solutions pass on their way to progress."""
        lengths: dict[Board, int] = {}
        earlier: defaultdict[Board, list[Board]] = defaultdict(list)
        waiting, met, progress = [start], {start}, self._progress(start)
        while waiting:
            board = waiting.pop()
            moves = self._solve(board, "short").packed_moves
            if moves is None:
                continue
            line = unpack_moves(board, moves)
            positions = map(_in_order, accumulate(line, Board.play, initial=board))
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
    """The one board that stands for all the ways to order a position's columns and cells."""
    cells = sorted(filter(None, board.cells))
    empty = [None] * (len(board.cells) - len(cells))
    return sound_board(board.rules, tuple(sorted(board.columns)), (*cells, *empty), board.foundations)


def _choices(board: Board) -> Iterator[tuple[Move, Board]]:
    """The legal moves that lead to different positions, each with that position in order."""
    met = {_in_order(board)}
    for move in board.legal_moves():
        if (after := _in_order(board.play(move))) not in met:
            met.add(after)
            yield move, after
