"""The special rules and the base rank: the search, the referee and the checker against the plain rules."""

import heapq
import itertools
import random
from dataclasses import replace
from functools import reduce

import pytest
from endgames import SCALE, replays_to_a_win

from fcq.solver import Board, IllegalMoveError, Limits, Rules, checker, deal, hint, parse_board, solve
from fcq.solver.model.cards import SUITS, foundation_cards
from fcq.solver.model.moves import FOUNDATION, REDEAL, Move
from fcq.solver.packing import pack_moves, unpack_moves
from fcq.solver.text.standard import marked

SPECIAL = [
    {"reserve": True},
    {"up_or_down": True},
    {"laps": True, "decks": 2},
    {"redeals": 1},
    {"redeals": "unlimited"},
    {"base_rank": 5},
    {"base_rank": "dealt"},
    {"reserve": True, "up_or_down": True, "redeals": 2, "base_rank": 12},
    {"reserve": True, "laps": True, "decks": 2, "base_rank": "dealt"},
]
EACH = pytest.mark.parametrize(
    "special", SPECIAL, ids=lambda rules: ",".join(f"{k}={v}" for k, v in rules.items())
)


def mixed(special, chance):
    """With the other rules drawn by chance. Redeals need many columns, so few of those may be filled."""
    rules = {
        "decks": 1 if "redeals" in special else chance.choice([1, 1, 2]),
        "columns": 12 if "redeals" in special else chance.randint(2, 4),
        "cells": chance.choice([0, 0, 1, 2 * special.get("reserve", 0)]),
        "built_by": chance.choice(["alternate_color", "suit", "suit", "rank"]),
        "sequence_move": "limited" if "up_or_down" in special else chance.choice(["limited", "unlimited"]),
        "empty_filled_by": "none" if "redeals" in special else chance.choice(["any", "kings", "none"]),
        "take_back": chance.random() < 0.25 and special.get("base_rank") != "dealt",
    }
    return Rules(**rules | special)


def endgame(rules, chance, most_cards=13):
    base, heights = chance.choice(rules.bases), [13] * 4 * rules.decks
    for _ in range(chance.randint(most_cards // 2, most_cards)):
        heights[chance.choice([pile for pile, height in enumerate(heights) if height])] -= 1
    if rules.laps:  # one suit may still be in its first lap
        heights = [13] * 4 + [chance.randint(9, 13) for _ in SUITS]
        heights[::4] = chance.choice([heights[::4], [12, 0]])
    cards = [
        card for pile, top in enumerate(heights) for card in foundation_cards(SUITS[pile % 4], base)[top:]
    ]
    chance.shuffle(cards)
    cells = [cards.pop() if cards and chance.random() < 0.6 else None for _ in range(rules.cells)]
    columns = [[] for _ in range(rules.columns)]
    for card in cards:
        chance.choice(columns[:4]).append(card)
    return Board(rules, columns, cells, heights, base)


def can_be_won(board, most_positions=400):
    """It leaves out no move, and minds the order of everything. None if there are too many positions."""
    order, seen = itertools.count(), {board}
    frontier = [(0, next(order), board)]
    while frontier and len(seen) < most_positions:
        position = heapq.heappop(frontier)[-1]
        if position.is_won():
            return True
        for after in map(position.play, position.legal_moves()):
            if after not in seen:
                seen.add(after)
                heapq.heappush(frontier, (-sum(after.foundations), next(order), after))
    return None if frontier else False


def is_confirmed_lost(record):
    status = checker.check(checker.read_claim(record.to_json()), max_memory=20 << 20).status
    return {"confirmed": True, "refuted": False}.get(status)


@EACH
def test_the_search_and_the_checker_agree_with_an_unpruned_search(special):
    chance, verdicts = random.Random(str(special)), set()
    for _ in range(50 * SCALE):
        board = endgame(mixed(special, chance), chance)
        if (is_winnable := can_be_won(board)) is not None:
            record = solve(board)
            assert record.verdict == ("solved" if is_winnable else "unsolvable"), marked(board)
            assert is_confirmed_lost(record) in (not is_winnable, None), marked(board)
            assert not is_winnable or replays_to_a_win(board, record.moves)
            verdicts.add(record.verdict)
    assert verdicts == {"solved", "unsolvable"}


@EACH
def test_the_checker_agrees_with_the_search_on_larger_endgames(special):
    chance, agreed = random.Random(str(special)), 0
    for _ in range(40 * SCALE):
        record = solve(endgame(mixed(special, chance), chance, 26), Limits(max_states=5000))
        if record.verdict != "undecided" and (is_lost := is_confirmed_lost(record)) is not None:
            assert is_lost == (record.verdict == "unsolvable"), marked(record.board)
            agreed += 1
    assert agreed > 20


@EACH
def test_the_referee_takes_just_the_moves_that_the_plain_rules_take(special):
    chance, tried = random.Random(str(special)), set()
    for _ in range(12 * SCALE):
        board = endgame(mixed(special, chance), chance)
        places, legal = board.places(), set(board.legal_moves())
        piles = [(place, board.cards_at(place)) for place in places]
        piles += [
            (FOUNDATION, (card,))
            for pile, top in enumerate(board.foundations)
            if top
            for card in [foundation_cards(SUITS[pile % 4], board.base)[top - 1]]
        ]
        moves = [
            Move(cards[-size], size, source, target)
            for source, cards in piles
            for size in range(1, min(len(cards), 3) + 1)
            for target in places
        ]
        for move in [*chance.sample(moves, min(len(moves), 25)), REDEAL]:
            rest = solve(board.play(move) if move in legal else board, Limits(max_states=3000)).moves
            if rest is not None and move in legal:
                assert unpack_moves(board, pack_moves([move, *rest], board.base)) == [move, *rest]
            elif rest is not None:
                with pytest.raises(IllegalMoveError):
                    unpack_moves(board, pack_moves([move, *rest], board.base))
            tried |= set() if rest is None else {move in legal}
    assert tried == {True, False}


@EACH
def test_every_way_to_ask_for_a_win_gives_one_and_its_positions_read_back(special):
    chance, won = random.Random(str(special)), 0
    for _ in range(14 * SCALE):
        board = endgame(mixed(special, chance), chance, 16)
        if (first := solve(board, Limits(max_states=3000))).moves:
            won += 1
            assert len(solve(board, goal="short").moves) <= len(first.moves)
            for options in ({"goal": "short"}, {"single_card": True, "grade": True}, {"auto_play": True}):
                assert replays_to_a_win(board, solve(board, **options).moves), marked(board)
            position = reduce(Board.play, first.moves[: len(first.moves) // 2], board)
            assert parse_board(marked(position)) == position
    assert won


@pytest.mark.parametrize("game", ["penguin", "cruel", "perseverance", "fortress", "raglan"])
def test_following_hints_wins(game):
    boards = (deal(number, Rules.of(game)) for number in range(1, 20))
    won = next(record for board in boards if (record := solve(board, Limits(max_states=10_000))).moves)
    board = reduce(Board.play, won.moves[: len(won.moves) // 3], won.board)
    for _ in range(400):
        board = board if board.is_won() else board.play(hint(board).move)
    assert board.is_won()


def test_a_redeal_keeps_each_packet_the_same_way_up():
    board = deal(2, Rules.of("perseverance"))
    moved = board.play(next(move for move in board.legal_moves() if move.target == FOUNDATION))
    assert [" ".join(map(str, column)) for column in moved.play(REDEAL).columns[:3]] == [
        "QD QS 7S 9H",
        "3H QC 6D 9D",
        "7H KC 2D KS",
    ]
    with pytest.raises(IllegalMoveError, match="no redeal left"):
        reduce(Board.play, [REDEAL] * 3, moved)


def test_no_card_is_sent_home_unasked_while_a_redeal_is_left():
    board = deal(18, Rules.of("perseverance"))  # it is lost if every card goes up as soon as it can
    assert solve(board, auto_play=True).verdict == "solved"
    assert solve(replace(board, rules=replace(board.rules, redeals=0))).verdict == "unsolvable"
