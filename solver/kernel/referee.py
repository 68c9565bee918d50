"""Replays a solution on plain piles of cards. It shares nothing with the search, and trusts no move."""

import cython
from cython.cimports.libc.stdint import uint8_t

from fcq.solver.model.cards import DECK
from fcq.solver.model.rules import Rules

FIRST_CELL = cython.declare(cython.int, 20)
FOUNDATIONS = cython.declare(cython.int, 32)
TAKEN_BACK = cython.declare(cython.int, 1 << 15)
NO_CARD = cython.declare(cython.int, 255)
SUIT_SIZE = cython.declare(cython.int, 13)


class Referee:
    builds: list[list[bool]]
    cards: list[list[int]]  # in each column and cell, deepest first
    heights: list[int]
    foundations: list[int]

    def __init__(self, rules: Rules) -> None:
        self.decks, self.column_count, self.cell_count = rules.decks, rules.columns, rules.cells
        self.is_simon, self.unlimited = rules.is_simon, rules.sequence_move == "unlimited"
        self.any_fills, self.king_fills = rules.empty_filled_by == "any", rules.empty_filled_by != "none"
        self.takes_back = rules.take_back
        for card in range(len(DECK) - 4):
            for onto in range(card - card % 4 + 4, card - card % 4 + 8):
                self.builds[card][onto] = rules.builds(DECK[card], DECK[onto])

    def moved_cards(self, board: bytes, moves: bytes) -> bytes | None:
        """The deepest card of each packed move, if the moves win this checked board."""
        moved = bytearray(len(moves) // 2)
        is_win = len(moves) % 2 == 0 and self.wins(
            cython.cast(cython.p_uchar, board),
            cython.cast(cython.p_uchar, moves),
            len(moved),
            cython.cast(cython.p_uchar, moved),
        )
        return bytes(moved) if is_win else None

    def wins(
        self,
        board: cython.pointer[cython.const[uint8_t]],
        moves: cython.pointer[cython.const[uint8_t]],
        length: cython.size_t,
        moved: cython.pointer[uint8_t],
    ) -> cython.bint:
        set_up(self, board)
        index: cython.size_t
        for index in range(length):
            move: cython.int = moves[2 * index] | moves[2 * index + 1] << 8
            if move & TAKEN_BACK:
                card: cython.int = take_back(self, move & 511, (move ^ TAKEN_BACK) >> 9)
            else:
                card = play(self, move & 31, (move >> 5 & 15) + 1, move >> 9)
            if card == NO_CARD:
                return False
            if moved != cython.NULL:
                moved[index] = card
        pile: cython.int
        home: cython.int = 0
        for pile in range(4 * self.decks):
            home += self.foundations[pile]
        return home == 4 * self.decks * SUIT_SIZE


@cython.cfunc
def set_up(referee: Referee, board: cython.pointer[cython.const[uint8_t]]) -> cython.void:
    place: cython.int
    for place in range(4 * referee.decks):
        referee.foundations[place] = board[place]
    board += 4 * referee.decks
    for place in range(referee.cell_count):
        referee.cards[FIRST_CELL + place][0] = board[place]
        referee.heights[FIRST_CELL + place] = board[place] != NO_CARD
    board += referee.cell_count
    for place in range(referee.column_count):
        height: cython.int = 0
        while board[height] != NO_CARD:
            referee.cards[place][height] = board[height]
            height += 1
        referee.heights[place] = height
        board += height + 1


@cython.cfunc
@cython.inline
def play(referee: Referee, source: cython.int, size: cython.int, target: cython.int) -> cython.int:
    """Make a move and give its deepest card, or NO_CARD if it is illegal."""
    # Places that the rules lack are never filled, so they fail here as sources.
    if source == target or size > referee.heights[source]:
        return NO_CARD
    start: cython.int = referee.heights[source] - size
    card: cython.int = referee.cards[source][start]
    pieces: cython.int = 1
    index: cython.int
    for index in range(start + 1, start + size):
        if not referee.builds[referee.cards[source][index]][referee.cards[source][index - 1]]:
            return NO_CARD
        pieces += referee.cards[source][index] % 4 != referee.cards[source][index - 1] % 4

    if target == FOUNDATIONS:
        if pieces > 1 or size != (SUIT_SIZE if referee.is_simon else 1) or not found(referee, card, size):
            return NO_CARD
    elif accepts(referee, target, card, size, pieces):
        referee.cards[target][referee.heights[target]] = card
        for index in range(1, size):
            referee.cards[target][referee.heights[target] + index] = referee.cards[source][start + index]
        referee.heights[target] += size
    else:
        return NO_CARD
    referee.heights[source] = start
    return card


@cython.cfunc
def take_back(referee: Referee, card: cython.int, target: cython.int) -> cython.int:
    """Like `play`, for a card that leaves its foundation."""
    deck: cython.int
    for deck in range(referee.decks * referee.takes_back):
        pile: cython.int = 4 * deck + card % 4
        if referee.foundations[pile] == card // 4 + 1 and accepts(referee, target, card, 1, 1):
            referee.foundations[pile] -= 1
            referee.cards[target][referee.heights[target]] = card
            referee.heights[target] += 1
            return card
    return NO_CARD


@cython.cfunc
@cython.inline
def found(referee: Referee, card: cython.int, size: cython.int) -> cython.bint:
    deck: cython.int
    for deck in range(referee.decks):
        pile: cython.int = 4 * deck + card % 4
        if referee.foundations[pile] + size == card // 4 + 1:
            referee.foundations[pile] += size
            return True
    return False


@cython.cfunc
@cython.inline
def accepts(
    referee: Referee, target: cython.int, card: cython.int, size: cython.int, pieces: cython.int
) -> cython.bint:
    if target >= referee.column_count:
        return (
            FIRST_CELL <= target < FIRST_CELL + referee.cell_count
            and size == 1
            and not referee.heights[target]
        )
    if referee.heights[target]:
        if not referee.builds[card][referee.cards[target][referee.heights[target] - 1]]:
            return False
    elif not (referee.any_fills or (referee.king_fills and card // 4 == SUIT_SIZE - 1)):
        return False
    if size == 1 or referee.unlimited:
        return True

    place: cython.int
    spare_columns: cython.int = 0
    for place in range(referee.column_count * referee.any_fills):
        spare_columns += (referee.heights[place] == 0) & (place != target)
    if referee.is_simon:
        return pieces <= 1 << spare_columns
    free_cells: cython.int = 0
    for place in range(FIRST_CELL, FIRST_CELL + referee.cell_count):
        free_cells += referee.heights[place] == 0
    return size <= (free_cells + 1) << spare_columns
