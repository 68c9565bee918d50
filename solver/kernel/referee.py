"""Replays a solution on plain piles of cards. It shares nothing with the search, and trusts no move."""

import cython
from cython.cimports.libc.stdint import uint8_t

from fcq.solver.model.cards import DECK
from fcq.solver.model.rules import Rules

FIRST_CELL = cython.declare(cython.int, 20)
FOUNDATIONS = cython.declare(cython.int, 32)
REDEAL = cython.declare(cython.int, 33 << 9)
PACKET = cython.declare(cython.int, 4)
TAKEN_BACK = cython.declare(cython.int, 1 << 15)
GAP = cython.declare(cython.int, 255)
NO_CARD = cython.declare(cython.int, 52)
SUIT_SIZE = cython.declare(cython.int, 13)
# The kinds of pile.
NOWHERE = cython.declare(cython.int, 0)
COLUMN = cython.declare(cython.int, 1)
CELL = cython.declare(cython.int, 2)
FOUNDATION = cython.declare(cython.int, 3)


class Referee:
    """Its piles are the columns, the cells, and from FOUNDATIONS on a foundation for each deck and suit."""

    cards: list[list[int]]  # in each pile, deepest first, above a NO_CARD
    gathered: cython.pointer[uint8_t]  # for a redeal
    redeals_left: int
    heights: list[int]
    kinds: list[int]  # of the piles
    takes: list[list[list[bool]]]  # by a pile's kind, its top card, and one more card

    def __init__(self, rules: Rules) -> None:
        self.decks, self.column_count, self.cell_count = rules.decks, rules.columns, rules.cells
        self.is_simon, self.unlimited = rules.is_simon, rules.sequence_move == "unlimited"
        self.any_fills, self.takes_back = rules.empty_filled_by == "any", rules.take_back
        self.has_laps, self.has_reserve, self.has_runs = rules.laps, rules.reserve, not rules.up_or_down
        self.redeals = rules.redeals if isinstance(rules.redeals, int) else -1
        for pile in range(FOUNDATIONS + 4 * rules.decks):
            is_cell = FIRST_CELL <= pile < FIRST_CELL + rules.cells
            self.kinds[pile] = COLUMN if pile < rules.columns else CELL if is_cell else NOWHERE
            if pile >= FOUNDATIONS:
                self.kinds[pile] = FOUNDATION
            self.cards[pile][0] = NO_CARD
        for card in range(len(DECK)):
            is_king = card // 4 == SUIT_SIZE - 1
            self.takes[COLUMN][NO_CARD][card] = self.any_fills or (
                is_king and rules.empty_filled_by == "kings"
            )
            self.takes[CELL][NO_CARD][card] = not rules.reserve
            self.takes[FOUNDATION][card - 4 if card >= 4 else NO_CARD][card] = not rules.is_simon
            for onto in () if is_king else range(card - card % 4 + 4, card - card % 4 + 8):
                self.takes[COLUMN][onto][card] = builds = rules.builds(DECK[card], DECK[onto])
                self.takes[COLUMN][card][onto] = builds and rules.up_or_down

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
            elif move >> 5 & 15:
                card = move_run(self, move & 31, (move >> 5 & 15) + 1, move >> 9)
            elif move == REDEAL:
                card = redeal(self)
            else:
                card = move_card(self, move & 31, move >> 9)
            if card == NO_CARD:
                return False
            if moved != cython.NULL:
                moved[index] = card
        pile: cython.int
        home: cython.int = 0
        for pile in range(FOUNDATIONS, FOUNDATIONS + 4 * self.decks):
            home += self.heights[pile]
        return home == 4 * self.decks * SUIT_SIZE


@cython.cfunc
def set_up(referee: Referee, board: cython.pointer[cython.const[uint8_t]]) -> cython.void:
    place: cython.int
    height: cython.int
    referee.redeals_left = referee.redeals
    for place in range(4 * referee.decks):
        referee.heights[FOUNDATIONS + place] = board[place]
        for height in range(board[place]):
            referee.cards[FOUNDATIONS + place][height + 1] = 4 * height + place % 4
    board += 4 * referee.decks
    for place in range(referee.cell_count):
        referee.cards[FIRST_CELL + place][1] = board[place]
        referee.heights[FIRST_CELL + place] = board[place] != GAP
    board += referee.cell_count
    for place in range(referee.column_count):
        height = 0
        while board[height] != GAP:
            referee.cards[place][height + 1] = board[height]
            height += 1
        referee.heights[place] = height
        board += height + 1


@cython.cfunc
@cython.inline
def top_of(referee: Referee, pile: cython.size_t) -> cython.size_t:
    return referee.cards[pile][referee.heights[pile]]


@cython.cfunc
@cython.inline
def accepts(referee: Referee, pile: cython.size_t, card: cython.size_t) -> cython.bint:
    return referee.takes[referee.kinds[pile]][top_of(referee, pile)][card]


@cython.cfunc
@cython.inline
def add(referee: Referee, pile: cython.size_t, card: cython.int) -> cython.void:
    referee.heights[pile] += 1
    referee.cards[pile][referee.heights[pile]] = card


@cython.cfunc
@cython.inline
def move_card(referee: Referee, source: cython.size_t, target: cython.size_t) -> cython.int:
    """Make a move and give its card, or NO_CARD if it is illegal."""
    card: cython.size_t = top_of(referee, source)  # a place that the rules lack is always empty
    if target > FOUNDATIONS:
        return NO_CARD
    target += (target == FOUNDATIONS) * (card % 4)
    if referee.decks == 2 and target >= FOUNDATIONS and not accepts(referee, target, card):
        if referee.has_laps and referee.heights[target] < SUIT_SIZE:
            return NO_CARD
        target += 4
    if not accepts(referee, target, card):  # no pile takes NO_CARD, or its own top card
        return NO_CARD
    referee.heights[source] -= 1
    add(referee, target, card)
    return card


@cython.cfunc
def move_run(referee: Referee, source: cython.int, size: cython.int, target: cython.int) -> cython.int:
    """Like `move_card`, for several. It gives the deepest."""
    if source == target or size > referee.heights[source] or not referee.has_runs:
        return NO_CARD
    run: cython.pointer[uint8_t] = cython.address(referee.cards[source][1 + referee.heights[source] - size])
    pieces: cython.int = 1
    index: cython.int
    for index in range(1, size):
        if not referee.takes[COLUMN][run[index - 1]][run[index]]:
            return NO_CARD
        pieces += run[index] % 4 != run[index - 1] % 4

    if target == FOUNDATIONS and referee.is_simon and size == SUIT_SIZE and pieces == 1:
        target += run[0] % 4  # with a whole suit in play, one of its foundations is empty
        referee.heights[target + 4 if referee.heights[target] else target] = SUIT_SIZE
    elif (
        target < referee.column_count
        and accepts(referee, target, run[0])
        and has_room(referee, target, size, pieces)
    ):
        for index in range(size):
            add(referee, target, run[index])
    else:
        return NO_CARD
    referee.heights[source] -= size
    return run[0]


@cython.cfunc
@cython.inline
def has_room(referee: Referee, target: cython.int, size: cython.int, pieces: cython.int) -> cython.bint:
    if referee.unlimited:
        return True
    place: cython.int
    spare_columns: cython.int = 0
    for place in range(referee.column_count * referee.any_fills):
        spare_columns += (referee.heights[place] == 0) & (place != target)
    if referee.is_simon:
        return pieces <= 1 << spare_columns
    free_cells: cython.int = 0
    for place in range(FIRST_CELL, FIRST_CELL + referee.cell_count):
        free_cells += referee.heights[place] == 0 and not referee.has_reserve
    return size <= (free_cells + 1) << spare_columns


@cython.cfunc
def take_back(referee: Referee, card: cython.int, target: cython.int) -> cython.int:
    """Like `move_card`, for a card that leaves its foundation."""
    deck: cython.int
    for deck in range(referee.decks * referee.takes_back):
        pile: cython.int = FOUNDATIONS + 4 * deck + card % 4
        if referee.has_laps and deck == 0 and referee.heights[pile + 4]:
            continue
        if card == top_of(referee, pile) and target < FOUNDATIONS and accepts(referee, target, card):
            referee.heights[pile] -= 1
            add(referee, target, card)
            return card
    return NO_CARD


@cython.cfunc
def redeal(referee: Referee) -> cython.int:
    """Like `move_card`, but it has no card to give."""
    gathered: cython.pointer[uint8_t] = referee.gathered
    size: cython.int = 0
    column: cython.int
    for column in range(referee.column_count):
        while referee.heights[column]:
            gathered[size] = top_of(referee, column)
            referee.heights[column] -= 1
            size += 1
    if referee.redeals_left == 0 or size > PACKET * referee.column_count:
        return NO_CARD
    referee.redeals_left -= referee.redeals_left > 0
    while size:
        size -= 1
        add(referee, size // PACKET, gathered[size])
    return 0
