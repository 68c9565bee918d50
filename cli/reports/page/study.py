"""The page of a study: a heat map over two rules, or a line over one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fcq.cli.reports.page.templates import rendered
from fcq.cli.reports.phrasing import game_title, rate_cells, rule_title, rule_values, varying_rules
from fcq.solver.results.summary import WinRate
from fcq.workers import JobStatus


class Point(NamedTuple):
    name: str
    rate: WinRate | None
    share: str
    interval: str
    unfinished: str  # in words, if it is


class Axis(NamedTuple):
    title: str
    values: list[Any]

    def place(self, value: Any) -> float:
        """From 0 to 1. Numbers keep their distances."""
        first, last = self.values[0], self.values[-1]
        if isinstance(value, int):
            return float((value - first) / (last - first))
        return self.values.index(value) / (len(self.values) - 1)


def study_page(
    statuses: Sequence[JobStatus], rows: list[list[str]], sides: str, shared: dict[str, str]
) -> str:
    every = [status.job.subject.rules for status in statuses]
    names, values = varying_rules(every), list(map(rule_values, every))
    points = {}
    for status, rules in zip(statuses, values, strict=True):
        share, interval = rate_cells(status.summary)
        summary = status.summary
        unfinished = f"unfinished: {summary.pending:,} pending" if summary.pending else ""
        point = Point(status.job.name, summary.win_rate, share.replace(">=", "\u2265"), interval, unfinished)
        points[tuple(rules[name] for name in names)] = point
    axes = [Axis(rule_title(name), sorted({rules[name] for rules in values})) for name in names]
    return rendered(
        "study.html",
        game=None if "game" in names else game_title(every[0].game),
        axes=axes if len(points) == len(statuses) else [],  # two jobs cannot share a place
        points=points,
        rows=rows,
        sides=sides,
        shared=shared,
    )
