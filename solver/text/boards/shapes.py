"""Shapes: how many cards each column, or each row, holds."""

from functools import lru_cache
from itertools import zip_longest

from fcq.solver.deals import deal
from fcq.solver.model.board import Board
from fcq.solver.model.rules import Rules


@lru_cache
def new_deal(rules: Rules) -> Board:
    return deal(1, rules)


def dealt_heights(rules: Rules) -> list[int]:
    return list(map(len, new_deal(rules).columns))


def transposed(counts: list[int]) -> list[int]:
    """The rows' lengths for these columns' heights, or the reverse."""
    return [sum(count > depth for count in counts) for depth in range(max(counts, default=0))]


def tapers(counts: list[int]) -> bool:
    """Whether no line is longer than the one above, as is always so of rows and seldom of columns."""
    return len(counts) > 1 and counts[0] > 1 and counts[-1] > 0 and counts == sorted(counts, reverse=True)


def is_even(counts: list[int]) -> bool:
    """Whether these are the columns of a pack that was dealt straight across."""
    return tapers(counts) and counts[0] - counts[-1] <= 1


def is_dealt_in_rows(counts: list[int]) -> bool:
    """Whether these are the rows of such a pack."""
    return tapers(counts) and counts[0] == counts[-2]


def distance(heights: list[int], others: list[int]) -> int:
    return sum(abs(one - other) for one, other in zip_longest(heights, others, fillvalue=0))
