"""Which boards the page lists, so that it stays small whatever the size of the job."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest
from string import ascii_letters, digits
from typing import Any

from fcq.cli.reports.phrases.records import board_name, duration, remarks
from fcq.cli.terminal.writing import plural
from fcq.solver.model.board import Board
from fcq.solver.model.moves import FOUNDATION, Move
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.packing import NUMBERS, PLACES
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary

MOST_OF_A_VERDICT = 1000
LONGEST_LISTED = 20
MOST_MOVES = 150_000  # in all the listed solutions together
_DIGITS = digits + ascii_letters
_PLACE_DIGITS = dict(zip(PLACES, _DIGITS, strict=False))


class Listing:
    """The first boards of each verdict, and then those of the longest and the hardest that they lack."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.records: list[Record] = []
        self._counts, self.read = Counter[str](), 0
        longest = nlargest(
            LONGEST_LISTED, self._listing(records), key=lambda record: record.outcome.length or 0
        )
        self.longest = [self.include(record) for record in longest if record.outcome.length]

    def include(self, record: Record) -> int:
        """Where the record is in the list, to which it is added if need be."""
        for index, listed in enumerate(self.records):
            if (listed.source, listed.deal) == (record.source, record.deal):
                if listed.outcome.states is None:  # a job may keep the cost only among its hardest
                    self.records[index] = record
                return index
        self._add(record)
        return len(self.records) - 1

    def rows(self, first_served: list[int]) -> list[dict[str, Any]]:
        """The page's data. Solutions are put in while there is room, starting with those `first_served`."""
        room, rows = MOST_MOVES, {}
        for index in dict.fromkeys([*first_served, *range(len(self.records))]):
            length = self.records[index].outcome.length or 0
            rows[index] = _row(self.records[index], with_moves=length <= room)
            room -= length if length <= room else 0
        return [rows[index] for index in sorted(rows)]

    def left_out(self, summary: Summary) -> str:
        """The boards that have results but are not listed, in words."""
        absent = {verdict: summary.count(verdict) - self._counts[verdict] for verdict in VERDICTS}
        return ", ".join(plural(count, f"{verdict} board") for verdict, count in absent.items() if count > 0)

    def _listing(self, records: Iterable[Record]) -> Iterator[Record]:
        for self.read, record in enumerate(records, 1):
            if self._counts[record.verdict] < MOST_OF_A_VERDICT:
                self._add(record)
            yield record

    def _add(self, record: Record) -> None:
        self.records.append(record)
        self._counts[record.verdict] += 1


def _row(record: Record, with_moves: bool) -> dict[str, Any]:
    outcome = record.outcome
    moves = record.moves if with_moves else None
    return {
        "name": board_name(record),
        "deal": record.deal and str(record.deal),  # as text, because JavaScript would round a long number
        "verdict": outcome.verdict,
        "limit": outcome.limit,
        "length": outcome.length if moves is None else len(moves),
        "states": outcome.states,
        "seconds": outcome.seconds,
        "time": None if outcome.seconds is None else duration(outcome.seconds),
        "remarks": "; ".join(remarks(record)),
        "board": record.board and _position(record.board),
        "moves": None if moves is None else "".join(map(_move, moves)),
    }


def _position(board: Board) -> dict[str, Any]:
    return {
        "columns": ["".join(map(str, column)) for column in board.columns],
        "cells": [str(card or "") for card in board.cells],
        "foundations": board.foundations,
    }


def _move(move: Move) -> str:
    """Three digits, which position.js describes."""
    last = NUMBERS[move.card] if move.source == FOUNDATION else 0 if move.auto else move.count
    return _PLACE_DIGITS[move.source] + _PLACE_DIGITS[move.target] + _DIGITS[last]
