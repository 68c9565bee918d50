import json
from itertools import zip_longest

import pytest

from fcq.solver import BoardError, Rules, deal, parse_board

COLUMNS = [list(map(str, column)) for column in deal(1).columns]
ROWS = [list(filter(None, row)) for row in zip_longest(*COLUMNS)]


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        (str(deal(1, Rules(columns=9))), "give --stacks-num 9, or --game"),
        (str(deal(1, Rules(decks=2))), "give --decks-num 2, or --game"),
        (str(deal(1, Rules.of("eight_off"))), "give --freecells-num 8, or --game"),
        (json.dumps({"tableau piles": ROWS}), "if the lines are rows, give --layout rows"),
    ],
    ids=["columns", "decks", "cells", "layout"],
)
def test_the_command_names_flags_where_the_library_does_not(fcq, text, cure):
    assert cure in fcq("solve", "-", stdin=text, status=2).stderr
    with pytest.raises(BoardError) as refusal:
        parse_board(text)
    assert "--" not in str(refusal.value)


def test_settings_that_clash_are_named_by_their_flags(fcq):
    refusal = fcq("solve", "--deals", 1, "--single-card", "--optimal", status=2).stderr
    assert "--single-card does not combine with --optimal," in refusal
