"""A summary's win rate and spreads, in words."""

import math
from collections.abc import Callable

from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.results.summary import Spread, Summary, WinRate


def rate_title(cells_vary: bool) -> str:
    return f"Win rate with up to {MAX_CELLS} cells" if cells_vary else "Win rate"


def rate_in_words(rate: WinRate) -> tuple[str, str]:
    """The rate, and its interval. They get enough digits to show how near 0% or 100% they come."""
    gaps = [gap for gap in (rate.high - rate.low, rate.share, 1 - rate.share) if gap]
    digits = max(1, math.ceil(-math.log10(min(gaps))) - 1)
    scale = 100 * 10**digits  # the interval is rounded outwards
    low, high = math.floor(rate.low * scale) / scale, math.ceil(rate.high * scale) / scale
    return f"{rate.share:.{digits}%}", f"{low:.{digits}%} to {high:.{digits}%}"


def open_cases(summary: Summary) -> str:
    """What the interval makes of the boards with no verdict either way. With any, the rate is a floor."""
    count = summary.count("undecided") + summary.count("failed")
    return f", whether the {count:,} without a verdict can be won or not" if count else ""


def lengths_in_words(spread: Spread) -> str:
    return f"shortest {spread.min:.0f}; {_upper_part(spread, lambda moves: f'{moves:.0f}')}"


def times_in_words(spread: Spread) -> str:
    return _upper_part(spread, bucket_time)


def bucket_time(seconds: float) -> str:
    return f"{seconds * 1000:g} ms" if seconds < 1 else f"{seconds:,g} s"


def _upper_part(spread: Spread, in_words: Callable[[float], str]) -> str:
    shares = {"half": spread.median, "90%": spread.p90, "99%": spread.p99, "all": spread.max}
    return ", ".join(f"{share} within {in_words(bound)}" for share, bound in shares.items())
