"""Positions that careless play has lost, which is where taking a card back matters."""

import random
from dataclasses import replace

from fcq.solver import Limits, deal, solve
from fcq.solver.model.moves import FOUNDATION


def taking_back(board):
    return replace(board, rules=replace(board.rules, take_back=True))


def lost_positions(rules, deals):
    """Follow each deal's win for a while, and then send home whatever fits, or move at random."""
    limits = Limits(max_states=20_000)
    for number in deals:
        board, chance = deal(number, rules), random.Random(number)
        for move in (solve(board, limits).moves or [])[: chance.randrange(10, 50)]:
            board = board.play(move)
        for _ in range(40):
            if not (moves := list(board.legal_moves())):
                break
            board = board.play(chance.choice([move for move in moves if move.target == FOUNDATION] or moves))
            if solve(board, limits).verdict == "unsolvable":
                yield board
                break
