"""Small random positions under any rules, and a search of the plain model that prunes nothing."""

import heapq
import itertools
import os
import random

from fcq.solver.model.board import Board
from fcq.solver.model.cards import SUITS, Card
from fcq.solver.model.rules import RULES, Rules

BUILT_BY, SEQUENCE_MOVE, EMPTY_FILLED_BY = (
    list(RULES[name].values) for name in ("built_by", "sequence_move", "empty_filled_by")
)
# Raise this for a longer run of the property tests.
SCALE = int(os.environ.get("FCQ_TEST_SCALE", "1"))
RULE_MIXES = [
    Rules(game=game, decks=decks, built_by=built_by, sequence_move=sequence_move, empty_filled_by=filled_by)
    for game, decks, built_by, sequence_move, filled_by in itertools.product(
        ("freecell", "simple_simon"), (1, 2), BUILT_BY, SEQUENCE_MOVE, EMPTY_FILLED_BY
    )
    if (game, built_by) != ("simple_simon", "alternate_color")
]
# For the slower tests: half of those, in which any two rules still meet in every way. A long run takes all.
SOME_MIXES = [
    mix
    for mix in RULE_MIXES
    if SCALE > 1
    or (mix.decks + BUILT_BY.index(mix.built_by) + EMPTY_FILLED_BY.index(mix.empty_filled_by)) % 2
    != SEQUENCE_MOVE.index(mix.sequence_move)
]
# Fewer, since with no pruning there are far more positions: the foundations can be unwound.
TAKE_BACK_MIXES = [
    Rules(take_back=True, **changes)
    for changes in (
        {},
        {"sequence_move": "unlimited", "empty_filled_by": "kings"},
        {"empty_filled_by": "none"},
        {"built_by": "suit"},
        {"built_by": "rank"},
        {"decks": 2},
        {"decks": 2, "built_by": "suit", "empty_filled_by": "kings"},
    )
]
RULE_MIXES += TAKE_BACK_MIXES
SOME_MIXES += TAKE_BACK_MIXES


def name_of(rules):
    name = f"{rules.game}-{rules.decks}-{rules.built_by}-{rules.sequence_move}-{rules.empty_filled_by}"
    return name + "-take_back" * rules.take_back


def endgames(mix, number, most_cards=15):
    chance = random.Random(name_of(mix))
    for _ in range(number * SCALE):
        changes = {
            "columns": chance.randint(2, 5),
            "cells": chance.choice([0, 0, 1] if mix.is_simon else [0, 1, 1, 2, 2, 3]),
        }
        yield endgame(Rules.of(mix.game, **mix.to_json() | changes), chance, most_cards)


def endgame(rules, chance, most_cards):
    foundations = [13] * 4 * rules.decks
    if rules.is_simon:
        for pile in chance.sample(range(len(foundations)), chance.choice([1, 2]) if most_cards > 13 else 1):
            foundations[pile] = 0
    else:
        for _ in range(chance.randint(most_cards // 2 + 1, most_cards)):
            foundations[chance.choice([pile for pile, rank in enumerate(foundations) if rank])] -= 1
    cards = [
        Card(rank, SUITS[pile % 4]) for pile, top in enumerate(foundations) for rank in range(top + 1, 14)
    ]
    chance.shuffle(cards)
    cells = tuple(cards.pop() if chance.random() < 0.3 else None for _ in range(rules.cells))

    # Random cards hardly ever lie in runs, and runs are where the rules and the pruning are subtle.
    columns = [[] for _ in range(rules.columns)]
    in_sequence = 0.85 if rules.is_simon else 0.35
    while cards:
        column = chance.choice(columns)
        card = cards[-1]
        while card:
            cards.remove(card)
            column.append(card)
            fitting = [other for other in cards if rules.builds(other, card)]
            card = chance.choice(fitting) if fitting and chance.random() < in_sequence else None
    return Board(rules, tuple(map(tuple, columns)), cells, tuple(foundations))


def shortest_win(board, most_positions=1500):
    """The fewest moves that win, None if none do, or "unknown" if there are too many positions.

    It is A*, whose only bound is the moves to the foundations that are left.
    """

    def key(position):
        return tuple(sorted(position.columns)), tuple(sorted(filter(None, position.cells)))

    def left(position):
        return sum(13 - rank for rank in position.foundations) // position.rules.family.cards_home_at_once

    lengths, order = {key(board): 0}, itertools.count()
    frontier = [(left(board), left(board), 0, 0, board)]
    while frontier:
        *_, length, position = heapq.heappop(frontier)
        if position.is_won():
            return length
        for child in map(position.play, position.legal_moves()):
            if lengths.get(seen_as := key(child), length + 2) > length + 1:
                lengths[seen_as] = length + 1
                heapq.heappush(
                    frontier, (length + 1 + left(child), left(child), next(order), length + 1, child)
                )
        if len(lengths) > most_positions:
            return "unknown"
    return None


def replays_to_a_win(board, moves):
    for move in moves:
        board = board.play(move)
    return board.is_won()
