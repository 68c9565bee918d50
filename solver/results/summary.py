"""Totals over any number of outcomes, in bounded space."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate
from typing import Any, NamedTuple

from fcq.solver.model.outcome import BYTES_A_MOVE, GRADES, REFUTED, VERDICTS, Outcome, Verdict
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.rules import MAX_CELLS, Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.results.record import Record
from fcq.solver.version import VERSION

# A histogram bucket is named by the largest value that it holds; the last one also takes all above it.
LENGTH_BUCKETS = (*range(300), *range(300, 1000, 10), *range(1000, 10_000, 500), 10_000, 100_000, 1_000_000)
MICROSECOND_BUCKETS = tuple(start * 10**power for power in range(12) for start in (10, 15, 20, 30, 50, 70))
_SECOND_BUCKETS = tuple(bucket / 1e6 for bucket in MICROSECOND_BUCKETS)
_TIME_NAMES = [f"time:{bucket}" for bucket in (*MICROSECOND_BUCKETS, MICROSECOND_BUCKETS[-1])]
_LENGTH_NAMES = [f"length:{bucket}" for bucket in (*LENGTH_BUCKETS, LENGTH_BUCKETS[-1])]


@dataclass(frozen=True)
class Subject:
    """The boards of a job or of a run, and how they were to be solved."""

    settings: Settings
    files: int = 0
    deals: DealRanges = field(default_factory=DealRanges)
    job: str | None = None
    earlier_limits: tuple[Limits, ...] = ()  # of the passes before the last
    other_rules: tuple[Rules, ...] = ()  # of boards from files that state their own
    versions: tuple[str, ...] = ()  # of a job that was merged from others

    @property
    def all_rules(self) -> tuple[Rules, ...]:
        """Those that the totals belong to. A search for the fewest cells counts a win with any number."""
        every = (self.settings.rules, *self.other_rules)
        return tuple(
            dict.fromkeys(
                replace(each, cells=MAX_CELLS) if self.settings.fewest_cells else each for each in every
            )
        )

    @property
    def rules(self) -> Rules:
        return self.all_rules[0]

    @property
    def passes(self) -> tuple[Limits, ...]:
        return (*self.earlier_limits, self.settings.limits)

    def to_json(self) -> dict[str, Any]:
        mixed = {"game": None, "rules": None, "all_rules": [each.in_record() for each in self.all_rules]}
        return {
            "job": self.job,
            **(mixed if self.all_rules[1:] else self.rules.in_record()),
            "files": self.files,
            "deals": str(self.deals) or None,
            "numbering": self.settings.numbering if self.deals.total else None,
            "limits": asdict(self.settings.limits),
            "passes": list(map(asdict, self.passes)),
        }


COUNTERS = frozenset(
    (
        *(*VERDICTS, "states", "microseconds", "moves", "certified", "uncertified", "refuted"),
        *("unknown_costs", "unknown_lengths"),
        *(f"grade:{grade}" for grade in GRADES),
        *(*_LENGTH_NAMES, *_TIME_NAMES),
    )
)
_CHECKED = {True: "certified", False: "uncertified", None: "refuted"}
HARDEST_SHOWN = 10
Z_95 = 1.959964  # standard deviations on each side of a 95% interval


class WinRate(NamedTuple):
    """The share of boards solved, and a 95% interval for the share of such boards that can be won."""

    share: float
    low: float
    high: float


class Spread(NamedTuple):
    """The histogram buckets that the least, half, 90%, 99% and all of the values are within."""

    min: float
    median: float
    p90: float
    p99: float
    max: float


@dataclass
class Summary:
    """What came of `total` boards so far. Those with no outcome yet are pending.

    Everything else is in `counters`, which only ever add, so that Redis can keep them with HINCRBY:

        solved, unsolvable, undecided, failed    boards with that verdict
        certified, uncertified                   losses that the checker confirmed; or that met its limits
        refuted                                  failed boards for which the checker found a win
        states, microseconds, moves              sums over the boards
        unknown_costs, unknown_lengths           above 0 if a merge could not tell what some boards added
        grade:NAME                               wins with that grade
        length:N                                 solutions in the bucket of up to N moves
        time:N                                   searches in the bucket of up to N microseconds
    """

    total: int = 0
    counters: Counter[str] = field(default_factory=Counter)
    hardest: list[Record] = field(default_factory=list)  # the boards that took most states, worst first
    subject: Subject | None = None

    @classmethod
    def from_counters(cls, counters: Mapping[str, int], total: int = 0) -> "Summary":
        return cls(total, Counter(counters))

    def to_counters(self) -> dict[str, int]:
        return {name: count for name, count in self.counters.items() if count}

    def add(self, outcomes: Sequence[Outcome]) -> None:
        """Count more outcomes. This works a field at a time, so that long lists are cheap."""
        if not outcomes:
            return
        counters, fields = self.counters, dict(zip(Outcome._fields, zip(*outcomes, strict=True), strict=True))
        counters.update({name: count for name in VERDICTS if (count := fields["verdict"].count(name))})
        counters["states"] += sum(filter(None, fields["states"]))
        if any(fields["error"]) or fields["certified"].count(None) < len(outcomes):
            checked = [each for each in outcomes if each.certified is not None or each.error == REFUTED]
            counters.update([_CHECKED[each.certified] for each in checked])
        counters.update([f"grade:{each.grade}" for each in filter(None, fields["grade"]) if each.grade])

        times = Counter(fields["seconds"])  # in whole microseconds, most are alike
        del times[None]
        counters["microseconds"] += round(sum([seconds * count for seconds, count in times.items()]) * 1e6)
        for seconds, count in times.items():
            counters[_TIME_NAMES[bisect_left(_SECOND_BUCKETS, seconds)]] += count

        solutions = [moves for moves in fields["packed_moves"] if moves is not None]
        for size, count in Counter(map(len, solutions)).items():
            counters["moves"] += size // BYTES_A_MOVE * count
            counters[_LENGTH_NAMES[bisect_left(LENGTH_BUCKETS, size // BYTES_A_MOVE)]] += count

    def include(self, later: "Summary") -> None:
        self.counters.update(later.counters)
        self.rank(later.hardest)

    def rank(self, records: Iterable[Record]) -> None:
        """Let more boards compete for `hardest`. Of two that took as many states, the earlier stays."""
        self.hardest = sorted([*self.hardest, *records], key=_states, reverse=True)[:HARDEST_SHOWN]

    def count(self, verdict: Verdict) -> int:
        return self.counters[verdict]

    @property
    def done(self) -> int:
        return sum(map(self.count, VERDICTS))

    @property
    def pending(self) -> int:
        return max(self.total - self.done, 0)

    @property
    def counts(self) -> dict[str, int]:
        """The boards with each verdict, and then those pending."""
        return {**{verdict: self.count(verdict) for verdict in VERDICTS}, "pending": self.pending}

    @property
    def certified(self) -> int | None:
        """How many losses the checker confirmed, if it was given any."""
        counters = self.counters
        return counters["certified"] if counters["certified"] or counters["uncertified"] else None

    @property
    def grades(self) -> dict[str, int] | None:
        """How many wins have each grade, if they were graded."""
        counts = {grade: self.counters[f"grade:{grade}"] for grade in GRADES}
        return counts if any(counts.values()) or (self.subject and self.subject.settings.grade) else None

    @property
    def version(self) -> str:
        """The releases that solved the hardest boards, which stand for the rest."""
        merged = self.subject.versions if self.subject else ()
        return ", ".join(sorted({*merged, *(record.version for record in self.hardest)})) or VERSION

    @property
    def states(self) -> int | None:
        return None if self.counters["unknown_costs"] else self.counters["states"]

    @property
    def seconds(self) -> float | None:
        """The time spent searching, added up over all boards."""
        return None if self.counters["unknown_costs"] else self.counters["microseconds"] / 1e6

    @property
    def lengths(self) -> dict[int, int]:
        """How many solutions fall in each bucket of moves, shortest first."""
        return {} if self.counters["unknown_lengths"] else self._histogram("length")

    @property
    def times(self) -> dict[float, int]:
        """How many searches fall in each bucket of seconds, quickest first."""
        times = {} if self.counters["unknown_costs"] else self._histogram("time")
        return {bucket / 1e6: count for bucket, count in times.items()}

    @property
    def mean_length(self) -> float | None:
        solutions = sum(self.lengths.values())
        return self.counters["moves"] / solutions if solutions else None

    @property
    def win_rate(self) -> WinRate | None:
        """Wilson's interval, with boards that have no verdict lost at its low end and won at its high end."""
        if not (done := self.done):
            return None
        solved, lost = self.count("solved"), self.count("unsolvable")
        return WinRate(solved / done, _wilson_low(solved, done), 1 - _wilson_low(lost, done))

    @property
    def length_spread(self) -> Spread | None:
        return _spread(self.lengths.items())

    @property
    def time_spread(self) -> Spread | None:
        return _spread(self.times.items())

    def to_json(self) -> dict[str, Any]:
        rate, lengths, times = self.win_rate, self.length_spread, self.time_spread
        return {
            "total": self.done + self.pending,
            **self.counts,
            "win_rate": rate and rate.share,
            "win_rate_low": rate and rate.low,
            "win_rate_high": rate and rate.high,
            "states": self.states,
            "seconds": self.seconds,
            "mean_length": self.mean_length and round(self.mean_length, 2),
            "length_spread": lengths and lengths._asdict(),
            "time_spread": times and times._asdict(),
            "lengths": [{"up_to": bucket, "count": count} for bucket, count in self.lengths.items()],
            "times": [{"up_to": bucket, "count": count} for bucket, count in self.times.items()],
            "hardest": [_brief(record) for record in self.hardest],
            "certified": self.counters["certified"],
            "grades": self.grades,
            **(self.subject.to_json() | {"version": self.version} if self.subject else {}),
        }

    def _histogram(self, kind: str) -> dict[int, int]:
        named = ((name.partition(":"), count) for name, count in self.counters.items() if count)
        return dict(sorted((int(bucket), count) for (prefix, _, bucket), count in named if prefix == kind))


def _wilson_low(hits: int, tries: int) -> float:
    reach = Z_95 * math.sqrt(hits * (tries - hits) / tries + Z_95**2 / 4)
    return (hits + Z_95**2 / 2 - reach) / (tries + Z_95**2) if hits else 0.0


def _spread(histogram: Iterable[tuple[float, int]]) -> Spread | None:
    buckets = dict(histogram)
    if not buckets:
        return None
    bounds, reached = list(buckets), list(accumulate(buckets.values()))
    return Spread(*(bounds[bisect_left(reached, reached[-1] * part / 100)] for part in (0, 50, 90, 99, 100)))


def _states(record: Record) -> int:
    return record.outcome.states or 0


def _brief(record: Record) -> dict[str, Any]:
    fields = record.fields() | {"length": record.outcome.length}
    return {name: fields[name] for name in ("source", "deal", "verdict", "length", "states", "seconds")}
