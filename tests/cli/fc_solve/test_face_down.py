"""PySolFC turns a card up only once it is on top, and refuses a run that holds one which is face down."""

import re

import pytest

from fcq.solver import Rules, deal


def wins_in_pysol(columns, printed):
    """`columns` hold whether each card is face up."""
    for line in re.findall("^Move .*", printed, re.MULTILINE):
        count, source, start, target, end = re.fullmatch(
            r"Move (a|\d+) cards? from (\w+) (\d+) to (\w+) (\w+)", line
        ).groups()
        count = 1 if count == "a" else int(count)
        if source == "stack":
            cards = columns[int(start)]
            assert all(cards[-count:]), line
            del cards[-count:]
            cards[-1:] = [True] * bool(cards)
        if target == "stack":
            columns[int(end)] += [True] * count
    return "This game is solveable." in printed and not any(columns)


@pytest.mark.parametrize(
    ("rules", "flags"),
    [
        (Rules(columns=13, cells=0), "--stacks-num 13 --freecells-num 0 -opt"),
        (Rules(cells=8, built_by="rank"), "--freecells-num 8 --sequences-are-built-by rank"),
        (Rules(sequence_move="unlimited"), "--sequence-move unlimited"),
    ],
)
def test_no_run_takes_a_card_that_is_face_down(fcq, rules, flags):
    wins = 0
    for number in range(1, 25):
        columns = deal(number, rules).columns
        text = "".join(
            " ".join([*(f"<{card}>" for card in cards[:-1]), f"{cards[-1]}\n"]) for cards in columns
        )
        printed = fcq("fc-solve", "-m", "-mi", 20_000, *flags.split(), stdin=text).stdout
        wins += wins_in_pysol([[False] * (len(cards) - 1) + [True] for cards in columns], printed)
    assert wins >= 10
