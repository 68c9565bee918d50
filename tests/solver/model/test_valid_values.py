"""The public values are valid from the moment that they exist, or raise an InputError."""

import copy
import itertools
import math
import pickle
from dataclasses import replace
from fractions import Fraction

import pytest

from fcq.solver import (
    Board,
    BoardError,
    Card,
    InputError,
    Limits,
    Rules,
    RulesError,
    Settings,
    checker,
    deal,
    solve,
)
from fcq.solver.model.games import ALIASES, GAMES
from fcq.solver.model.rules import check_name
from fcq.solver.packing import pack_board

NO_NUMBERS = [True, False, "3", b"3", [3], {}, object(), math.nan, math.inf, -1, -(10**5000), 3j]
NO_COUNTS = [*NO_NUMBERS, 1.5, Fraction(3, 2)]
NO_NAMES = ["nope", "", 3, ["suit"], {}, b"suit", "x" * 10_000]


@pytest.mark.parametrize(
    ("make", "names", "values"),
    [
        (Rules, "decks columns cells", [*NO_COUNTS, 21, 10**5000]),
        (Rules, "game built_by sequence_move empty_filled_by", NO_NAMES),
        (Rules.of, "cell cels", [3]),
        (Limits, "max_states max_memory", [*NO_COUNTS, 0]),
        (Limits, "max_memory", [None]),
        (Limits, "max_seconds", [*NO_NUMBERS, 0, 10**400]),
        (Settings, "numbering goal rules limits", [*NO_NAMES, None]),
        (Settings, "fewest_cells single_card grade", ["no", 2, [], None]),
        (deal, "number", [*NO_COUNTS, None, 0, 10**5000]),
        (lambda **given: deal(1, **given), "rules numbering", [*NO_NAMES, None]),
        (lambda **given: solve(deal(1), **given), "limits goal", [*NO_NAMES, 0]),
        (solve, "board", [24, str(deal(24)), None]),
        (lambda rank: Card(rank, "H"), "rank", [*NO_COUNTS, None, 0, 14]),
        (lambda suit: Card(1, suit), "suit", [*NO_NAMES, None, "h", "HC"]),
        (Card(1, "H")._replace, "rank suit", [14]),
        (lambda **given: replace(deal(1), **given), "rules columns cells foundations", [*NO_NAMES, None, ()]),
        (deal(1).with_cells, "number", NO_COUNTS),
    ],
)
def test_a_wrong_value_gets_a_short_input_error(make, names, values):
    for name, value in itertools.product(names.split(), values):
        with pytest.raises(InputError) as refusal:
            make(**{name: value})
        assert len(str(refusal.value)) < 600


def test_whole_floats_become_ints():
    limits = Limits(max_states=1e6, max_seconds=60, max_memory=1e9)
    assert repr(limits) == "Limits(max_states=1000000, max_seconds=60, max_memory=1000000000)"
    assert repr(Rules(cells=2.0)) == repr(Rules(cells=2))
    assert (deal(24.0), type(Card(1.0, "H").rank)) == (deal(24), int)
    assert Settings(grade=1).grade is True


@pytest.mark.parametrize("name", [*GAMES, *ALIASES])
def test_rules_play_the_game_that_they_name(name):
    game = ALIASES.get(name, name)
    assert Rules(game=name).game == game
    assert Rules(game=name).to_json() == Rules().to_json() | GAMES[game].rules


def test_a_rule_that_is_given_replaces_the_games_own():
    assert solve(deal(10, Rules(game="bakers_game"))).verdict == "unsolvable"
    assert solve(deal(10, Rules(game="bakers_game", built_by="alternate_color"))).verdict == "solved"


def test_a_board_keeps_what_its_iterators_gave():
    dealt = deal(24)
    columns = (reversed([tuple(card) for card in column[::-1]]) for column in dealt.columns)
    board = Board(dealt.rules, columns, iter(dealt.cells), [0.0] * 4)
    assert (board, hash(board), str(board)) == (dealt, hash(dealt), str(dealt))
    assert solve(board).verdict == "solved"


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        ({"columns": [["AH"]] * 8}, "'AH' is not a Card"),
        ({"columns": [[None]] * 8}, "None is not a Card"),
        ({"columns": [()] * 8}, "missing: AH"),
        ({"cells": [Card(1, "H"), None, None, None]}, "too many: AH"),
        ({"cells": itertools.repeat(None)}, "far too much"),
        ({"foundations": [0, 0, 0, 0.5]}, "0 to 13"),
    ],
)
def test_an_unsound_board_is_never_made(parts, fault):
    with pytest.raises(BoardError, match=fault):
        replace(deal(1), **parts)


def test_a_sound_board_is_not_checked_again(monkeypatch):
    monkeypatch.delattr(Board, "check")
    board = deal(24).with_cells(5)
    assert len(pack_board(board.play(next(board.legal_moves())))) == 4 + 5 + 51 + 8


def test_a_card_is_still_a_named_tuple():
    card = Card(rank=12, suit="D")
    assert (card, card._asdict(), card.is_red) == ((12, "D"), {"rank": 12, "suit": "D"}, True)
    assert (repr(card._replace(rank=1)), str(Card._make([2, "S"]))) == ("<AD>", "2S")


@pytest.mark.parametrize("value", [Card(1, "H"), deal(1), Settings(rules=Rules(game="fan"))])
def test_values_can_be_copied_and_sent_to_other_processes(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


@pytest.mark.parametrize(
    ("name", "known"), [("klondike", [*GAMES, *ALIASES]), ("single", ["limited", "unlimited"])]
)
def test_a_name_that_is_near_none_gets_the_choices(name, known):
    with pytest.raises(RulesError, match=f"choose from {', '.join(known)}$"):
        check_name("name", name, known)


def test_the_checker_knows_every_game():
    assert set(checker.GAMES) == set(GAMES)
