import json
from pathlib import Path

import pytest

from fcq.solver import BoardError, DealError, Rules, deal, parse_board
from fcq.solver.model.games import GAMES
from fcq.solver.packing import pack_board, unpack_board

DEALS = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/deals.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("game", GAMES)
def test_every_numbering_gives_the_known_layouts(game):
    rules = Rules.of(game)
    known = [row for row in DEALS if row["game"] == game]
    assert known
    for row in known:
        assert deal(row["deal"], rules, row["numbering"]) == parse_board(row["board"], rules), row


def test_deal_24():
    assert str(deal(24)).splitlines()[2] == ": 4C 2C 9C 8C QS 4S 2H"


@pytest.mark.parametrize("game", GAMES)
def test_changed_rules_still_deal_the_whole_pack(game):
    for decks in (1, 2):
        for columns in (1, 2, 3, 7, 20):
            for cells in (0, 1, 5, 12):
                changes = {"decks": decks, "columns": columns, "cells": cells, "redeals": 0, "laps": False}
                board = deal(7, Rules.of(game, **changes))
                assert (board.miscounted(), len(board.columns)) == (([], []), columns)


def test_other_widths_deal_across():
    pack = deal(1, Rules(columns=1)).columns[0]
    assert deal(1, Rules(columns=6)).columns == tuple(pack[column::6] for column in range(6))


@pytest.mark.parametrize(("number", "numbering"), [(0, "microsoft"), (2**33, "microsoft"), (2**64, "pysol")])
def test_a_number_out_of_range_is_refused(number, numbering):
    with pytest.raises(DealError, match="go from 1 to"):
        deal(number, numbering=numbering)


def test_a_damaged_packed_board_is_refused():
    packed = pack_board(deal(1))
    for damaged in (b"", packed[:-1], packed + b"\1", b"\x30" + packed[1:], packed.replace(b"\x07", b"\x60")):
        with pytest.raises(BoardError):
            unpack_board(damaged, Rules())
