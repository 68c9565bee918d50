"""A summary's histograms as rows of bars."""

from collections import Counter
from typing import NamedTuple

from fcq.cli.reports.phrases.summaries import bucket_time
from fcq.solver.results.summary import MICROSECOND_BUCKETS, Summary

MOST_BARS = 40
BAR_WIDTHS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 50_000)
MOST_TICKS = 5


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
    return _thin_ticks([Bar(f"up to {bucket_time(at)}", bucket_time(at), times.get(at, 0)) for at in buckets])


def _span(least: int, most: int) -> str:
    return f"{most} moves" if least == most else f"{least} to {most} moves"


def _thin_ticks(bars: list[Bar]) -> list[Bar]:
    stride = -(-len(bars) // MOST_TICKS)
    return [bar if at % stride == stride // 2 else bar._replace(tick="") for at, bar in enumerate(bars)]
