"""The page of a job's or a run's results."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from heapq import nlargest
from itertools import takewhile
from string import ascii_letters, digits
from typing import Any, NamedTuple

from fcq.cli.flags import settings_flags
from fcq.cli.reports import phrasing
from fcq.cli.reports.output import Output
from fcq.cli.reports.page.templates import rendered
from fcq.cli.terminal.writing import plural
from fcq.solver.model.board import Board
from fcq.solver.model.moves import FOUNDATION, Move
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.model.settings import Settings
from fcq.solver.packing import NUMBERS, PLACES
from fcq.solver.results.record import Record
from fcq.solver.results.summary import MICROSECOND_BUCKETS, Subject, Summary

MOST_BARS = 40
BAR_WIDTHS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 50_000)
MOST_TICKS = 5
MOST_OF_A_VERDICT = 1000
LONGEST_LISTED = 20
MOST_MOVES = 150_000  # in all the listed solutions together
_DIGITS = digits + ascii_letters
_PLACE_DIGITS = dict(zip(PLACES, _DIGITS, strict=False))
LONGEST_DEALS = 10_000  # characters
SCRIPTS = ("dom.js", "position.js", "felt.js", "player.js", "list.js", "start.js")


class Bar(NamedTuple):
    label: str  # what the bar holds, in words
    tick: str  # what the axis says under it, if anything
    boards: int


def length_bars(summary: Summary) -> list[Bar]:
    """Bars of equal width. The longest solutions in a thousand share the last, lest they squash the rest."""
    lengths = summary.lengths
    if not lengths:
        return []
    rare, top = sum(lengths.values()) // 1000, max(lengths)
    for top in reversed(lengths):
        if (rare := rare - lengths[top]) < 0:
            break
    width = next(width for width in BAR_WIDTHS if top - min(lengths) < width * MOST_BARS)
    first, last = -(-min(lengths) // width), -(-top // width)
    counts = Counter[int]()
    for length, count in lengths.items():
        counts[min(-(-length // width), last + 1)] += count
    bars = [
        Bar(_span(max((at - 1) * width + 1, 0), at * width), str(at * width), counts[at])
        for at in range(first, last + 1)
    ]
    if counts[last + 1]:
        bars.append(Bar(f"over {last * width} moves", "", counts[last + 1]))
    return _thin_ticks(bars)


def time_bars(summary: Summary) -> list[Bar]:
    """A bar for each bucket; the buckets grow about tenfold every six."""
    times = summary.times
    buckets = [
        micro / 1e6 for micro in MICROSECOND_BUCKETS if times and min(times) <= micro / 1e6 <= max(times)
    ]
    return _thin_ticks(
        [
            Bar(f"up to {phrasing.bucket_time(at)}", phrasing.bucket_time(at), times.get(at, 0))
            for at in buckets
        ]
    )


def _span(least: int, most: int) -> str:
    return f"{most} moves" if least == most else f"{least} to {most} moves"


def _thin_ticks(bars: list[Bar]) -> list[Bar]:
    stride = -(-len(bars) // MOST_TICKS)
    return [bar if at % stride == stride // 2 else bar._replace(tick="") for at, bar in enumerate(bars)]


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
        "name": phrasing.board_name(record),
        "deal": record.deal and str(record.deal),  # as text, because JavaScript would round a long number
        "verdict": outcome.verdict,
        "limit": outcome.limit,
        "length": outcome.length if moves is None else len(moves),
        "states": outcome.states,
        "seconds": outcome.seconds,
        "time": None if outcome.seconds is None else phrasing.duration(outcome.seconds),
        "remarks": "; ".join(phrasing.remarks(record)),
        "board": record.board and _position(record.board),
        "moves": None if moves is None else "".join(map(_move, moves)),
    }


def _position(board: Board) -> dict[str, Any]:
    return {
        "columns": ["".join(map(str, column)) for column in board.columns],
        "cells": [str(card or "") for card in board.cells],
        "foundations": board.foundations,
        "base": board.base,
    }


def _move(move: Move) -> str:
    """Three digits, which position.js describes."""
    last = NUMBERS[move.card] if move.source == FOUNDATION else 0 if move.auto else move.count
    return _PLACE_DIGITS[move.source] + _PLACE_DIGITS[move.target] + _DIGITS[last]


def page_report(
    records: Iterator[Record],
    summary: Summary,
    output: Output,
    settings: Settings,
    is_late: Callable[[], bool] = lambda: False,
) -> Iterator[str]:
    listing = Listing(takewhile(lambda _: not is_late(), records))
    whole_report = None
    if is_late() and listing.read < summary.done and summary.subject:
        whole_report = f"fcq results --format html -- {shlex.quote(summary.subject.job or '')} > report.html"
    hardest = [listing.include(record) for record in summary.hardest if output.wants(record.outcome)]
    rows = listing.rows(first_served=[*hardest, *listing.longest])
    sample = next(iter(listing.records or summary.hardest), None)
    rules = (
        sample.settings.rules if sample and not (summary.subject and summary.subject.all_rules[1:]) else None
    )
    yield rendered(
        "page.html",
        SCRIPTS,
        subject=phrasing.subject_lines(summary),
        game=phrasing.game_title(rules.game) if rules else "Results",
        rules=rules and phrasing.describe_rules(rules, settings.fewest_cells),
        summary=summary,
        total=summary.done + summary.pending,
        counts=summary.counts,
        words=phrasing,
        length_bars=length_bars(summary),
        time_bars=time_bars(summary),
        rows=rows,
        hardest=hardest,
        left_out=listing.left_out(summary),
        moves_left_out=sum(row["length"] is not None and row["moves"] is None for row in rows),
        most_of_a_verdict=MOST_OF_A_VERDICT,
        output=output,
        whole_report=whole_report,
        cells_vary=settings.fewest_cells,
        dealt=_dealt(summary.subject),
    )


def _dealt(subject: Subject | None) -> dict[str, str | None] | None:
    """For a search for a deal that is not listed."""
    if not subject or not subject.deals.total:
        return None
    deals = str(subject.deals)
    return {
        "deals": deals if len(deals) <= LONGEST_DEALS else None,
        "flags": settings_flags(subject.settings),
    }
