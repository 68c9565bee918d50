"""The moves that Microsoft's FreeCell makes by itself. docs/playing.md states the rule for each game."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from fcq.solver.model.board import Board
from fcq.solver.model.cards import SUITS, Card, foundation_cards
from fcq.solver.model.moves import FOUNDATION, Move, Place
from fcq.solver.model.rules import Rules

ALWAYS_AUTOMATIC = 2  # up to this height, since only an ace could be built on such a card


def is_automatic(card: Card | None, board: Board) -> bool:
    """Whether a card that is free to move goes home by itself."""
    return card in _automatic_cards(board.rules, board.foundations, board.base)


@lru_cache(maxsize=4096)
def _automatic_cards(rules: Rules, foundations: tuple[int, ...], base: int) -> frozenset[Card]:
    """None under a rule by which that could lose the game."""
    is_by_one_suit = rules.built_by == "suit" and rules.decks == 1
    if (
        rules.family.homes_whole_suits
        or rules.redeals
        or rules.laps
        or (rules.up_or_down and not is_by_one_suit)
    ):
        return frozenset()
    in_play = [foundation_cards(suit, base)[min(foundations[pile::4]) :] for pile, suit in enumerate(SUITS)]

    def is_needed(card: Card) -> bool:
        below = (child for cards in in_play for child in cards if child.height(base) == card.height(base) - 1)
        return card.height(base) > ALWAYS_AUTOMATIC and any(rules.builds(each, card, base) for each in below)

    return frozenset(cards[0] for cards in in_play if cards and not is_needed(cards[0]))


def play_turn(board: Board, move: Move, is_greedy: bool = False) -> tuple[list[Move], Board]:
    """A player's move with the automatic ones that follow, and the board then. Raises IllegalMoveError.

    A greedy program sends home every card that fits.
    """
    moves, board = send_home(board.play(move), move.target if move.source == FOUNDATION else None, is_greedy)
    return [move, *moves], board


def send_home(board: Board, spared: Place | None = None, is_greedy: bool = False) -> tuple[list[Move], Board]:
    """All the automatic moves but those from one place, and the board after them."""
    moves: list[Move] = []
    while move := next(_automatic_moves(board, spared, is_greedy), None):
        moves.append(move)
        board = board.play(move)
    return moves, board


def _automatic_moves(board: Board, spared: Place | None, is_greedy: bool) -> Iterator[Move]:
    going = _automatic_cards(board.rules, board.foundations, board.base)
    tops = [column[-1] if column else None for column in board.columns]
    if is_greedy and not board.rules.family.homes_whole_suits:
        going = frozenset(filter(board.fits_foundation, filter(None, (*tops, *board.cells))))
    kinds: tuple[Literal["column", "cell"], ...] = ("column", "cell")
    for kind, cards in zip(kinds, (tops, board.cells), strict=True):
        for number, card in enumerate(cards, 1):
            if card in going and (place := Place(kind, number)) != spared:
                yield Move(card, 1, place, FOUNDATION, auto=True)


def turns_of(moves: list[Move]) -> list[list[Move]]:
    """Each of the player's moves, with the automatic ones that follow it."""
    turns: list[list[Move]] = []
    for move in moves:
        if move.auto and turns:
            turns[-1].append(move)
        else:
            turns.append([move])
    return turns
