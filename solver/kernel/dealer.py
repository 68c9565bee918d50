"""Shuffles the Microsoft and the random deals, and lays a pack out as each game does."""

from collections.abc import Sequence

import cython
from cython.cimports.fcq.solver.kernel.core.cards import DECK_SIZE, KING, bit, rank_of
from cython.cimports.fcq.solver.kernel.core.position import GAP
from cython.cimports.fcq.solver.kernel.core.xoshiro import Generator, draw_below, seed_generator
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

from fcq.solver.model.cards import DECK, Card
from fcq.solver.model.rules import Rules

ACROSS = cython.declare(cython.int, 0)
ACES_HOME = cython.declare(cython.int, 1)
CITADEL = cython.declare(cython.int, 2)
FAN = cython.declare(cython.int, 3)
BAKERS_DOZEN = cython.declare(cython.int, 4)
GOOD_MEASURE = cython.declare(cython.int, 5)
SIMON = cython.declare(cython.int, 6)
KINGS_LEAD = cython.declare(cython.int, 7)
KINGS_LEAD_ACES_HOME = cython.declare(cython.int, 8)

PATTERNS = {
    "beleaguered_castle": ACES_HOME,
    "cruel": ACES_HOME,
    "citadel": CITADEL,
    "fan": FAN,
    "bakers_dozen": BAKERS_DOZEN,
    "good_measure": GOOD_MEASURE,
    "simple_simon": SIMON,
    "der_katzenschwanz": KINGS_LEAD,
    "die_schlange": KINGS_LEAD_ACES_HOME,
}
# The cells that take the last cards of the pack.
RESERVED_CELLS = {
    "forecell": (0, 1, 2, 3),
    "eight_off": (0, 2, 4, 6),
    "seahaven_towers": (1, 2),
    "relaxed_seahaven_towers": (1, 2),
}


def pack_by_suit(decks: int) -> list[int]:
    return [DECK.index(Card(rank, suit)) for suit in "CSHD" for rank in range(1, 14)] * decks


def deals_alike(one: Rules, other: Rules) -> bool:
    """Whether two games with the same rules of play also lay a pack out alike."""
    return all(table.get(one.game) == table.get(other.game) for table in (PATTERNS, RESERVED_CELLS))


class Dealer:
    reserved_cells: list[int]
    ordered: list[int]
    by_suit: list[int]
    pack: list[int]  # in dealing order
    columns: list[list[int]]
    heights: list[int]
    board: cython.pointer[uint8_t]  # packed
    board_size: int

    def __init__(self, rules: Rules) -> None:
        self.decks, self.column_count, self.cell_count = rules.decks, rules.columns, rules.cells
        self.pack_size = DECK_SIZE * rules.decks
        self.pattern = PATTERNS.get(rules.game, ACROSS)
        usual = RESERVED_CELLS.get(rules.game, ())
        self.reserved = min(len(usual), rules.cells)
        for index in range(self.reserved):
            self.reserved_cells[index] = usual[index] if usual[len(usual) - 1] < rules.cells else index
        by_rank = [DECK.index(Card(rank, suit)) for rank in range(1, 14) for suit in "CDHS"]
        for index, card in enumerate(by_rank if rules.decks == 1 else pack_by_suit(rules.decks)):
            self.ordered[index] = card
        for index, card in enumerate(pack_by_suit(rules.decks)):
            self.by_suit[index] = card

    def deal(self, number: uint64_t) -> None:
        """Put a Microsoft or FreeCell Pro deal in `board`."""
        seed: uint32_t = number
        # FreeCell Pro reaches past 2**31 by keeping the sixteenth bit of each draw.
        kept: uint32_t = 0x7FFF if number < bit(31) else 0xFFFF
        forced: uint32_t = 0x8000 if bit(31) <= number < bit(32) else 0
        added: uint32_t = number >= bit(32)
        unused: cython.pointer[uint8_t] = self.board
        memcpy(unused, self.ordered, self.pack_size)
        index: cython.int
        for index in range(self.pack_size):
            left: uint32_t = self.pack_size - index
            seed = seed * 214013 + 2531011
            draw: uint32_t = (seed >> 16 & kept | forced) + added
            draw %= left
            self.pack[index], unused[draw] = unused[draw], unused[left - 1]
        lay_out(self)

    def deal_at_random(self, number: uint64_t) -> None:
        """Put a uniform shuffle in `board`. docs/games.md describes it, and it must never change."""
        generator = cython.declare(Generator)
        seed_generator(cython.address(generator), number)
        memcpy(self.pack, self.by_suit, self.pack_size)
        index: cython.int
        for index in range(self.pack_size - 1, 0, -1):
            other: cython.int = draw_below(cython.address(generator), index + 1)
            self.pack[index], self.pack[other] = self.pack[other], self.pack[index]
        lay_out(self)

    def numbered_board(self, number: int, is_random: bool) -> bytes:
        if is_random:
            self.deal_at_random(number)
        else:
            self.deal(number)
        return cython.cast(bytes, self.board[: self.board_size])

    def board_from(self, pack: Sequence[int]) -> bytes:
        """The packed board for a shuffled pack, given in dealing order."""
        for index in range(self.pack_size):
            self.pack[index] = pack[index]
        lay_out(self)
        return cython.cast(bytes, self.board[: self.board_size])


@cython.cfunc
def lay_out(dealer: Dealer) -> cython.void:
    cells: cython.pointer[uint8_t] = dealer.board + 4 * dealer.decks
    memset(dealer.board, 0, 4 * dealer.decks)
    memset(cells, GAP, dealer.cell_count)
    memset(dealer.heights, 0, dealer.column_count * cython.sizeof(cython.int))
    size: cython.int = dealer.pack_size - dealer.reserved
    index: cython.int
    for index in range(dealer.reserved):
        cells[dealer.reserved_cells[index]] = dealer.pack[size + index]

    if dealer.pattern in (BAKERS_DOZEN, GOOD_MEASURE):
        sink_kings(dealer)
    if dealer.pattern in (ACES_HOME, CITADEL, KINGS_LEAD_ACES_HOME):
        size = lift_aces(dealer, 4 * dealer.decks)
    elif dealer.pattern == GOOD_MEASURE:
        size = lift_aces(dealer, 2)

    if dealer.pattern in (KINGS_LEAD, KINGS_LEAD_ACES_HOME):
        deal_behind_kings(dealer, size)
    elif dealer.pattern == SIMON:
        deal_steps(dealer)
    elif dealer.pattern == FAN and dealer.column_count > 1:
        deal_across(dealer, 0, size - 1, dealer.column_count - 1)
        place(dealer, dealer.column_count - 1, dealer.pack[size - 1])
    else:
        deal_across(dealer, 0, size, dealer.column_count)

    end: cython.pointer[uint8_t] = cells + dealer.cell_count
    for index in range(dealer.column_count):
        memcpy(end, dealer.columns[index], dealer.heights[index])
        end[dealer.heights[index]] = GAP
        end += dealer.heights[index] + 1
    dealer.board_size = end - dealer.board


@cython.cfunc
@cython.inline
def place(dealer: Dealer, column: cython.int, card: cython.int) -> cython.void:
    dealer.columns[column][dealer.heights[column]] = card
    dealer.heights[column] += 1


@cython.cfunc
def send_home(dealer: Dealer, card: cython.int) -> cython.bint:
    deck: cython.int
    for deck in range(dealer.decks):
        if dealer.board[4 * deck + card % 4] == rank_of(card):
            dealer.board[4 * deck + card % 4] += 1
            return True
    return False


@cython.cfunc
def deal_across(dealer: Dealer, start: cython.int, end: cython.int, width: cython.int) -> cython.void:
    index: cython.int
    column: cython.int = 0
    for index in range(start, end):
        if dealer.pattern != CITADEL or not send_home(dealer, dealer.pack[index]):
            place(dealer, column, dealer.pack[index])
        column = column + 1 if column + 1 < width else 0


@cython.cfunc
def deal_steps(dealer: Dealer) -> cython.void:
    """Rows that shrink to three cards, and then the rest across all the columns."""
    width: cython.int
    dealt: cython.int = 0
    for width in range(dealer.column_count - 1, 2, -1):
        deal_across(dealer, dealt, min(dealt + width, dealer.pack_size), width)
        dealt += width
    deal_across(dealer, dealt, dealer.pack_size, dealer.column_count)


@cython.cfunc
def deal_behind_kings(dealer: Dealer, size: cython.int) -> cython.void:
    index: cython.int
    column: cython.int = 0
    for index in range(size):
        column = (column + (rank_of(dealer.pack[index]) == KING)) % dealer.column_count
        place(dealer, column, dealer.pack[index])


@cython.cfunc
def lift_aces(dealer: Dealer, wanted: cython.int) -> cython.int:
    """Send the last so many aces home, close the pack up, and give its new size."""
    skipped: cython.int = 4 * dealer.decks - wanted
    size: cython.int = 0
    index: cython.int
    for index in range(dealer.pack_size):
        card: cython.int = dealer.pack[index]
        skipped -= rank_of(card) == 0
        if rank_of(card) == 0 and skipped < 0:
            send_home(dealer, card)
        else:
            dealer.pack[size] = card
            size += 1
    return size


@cython.cfunc
def sink_kings(dealer: Dealer) -> cython.void:
    """Turn the pack over, and swap each king with the deepest other card of its column."""
    index: cython.int
    last: cython.int = dealer.pack_size - 1
    for index in range(dealer.pack_size // 2):
        dealer.pack[index], dealer.pack[last - index] = dealer.pack[last - index], dealer.pack[index]
    for index in range(dealer.pack_size):
        if rank_of(dealer.pack[index]) == KING:
            deeper: cython.int = index % dealer.column_count
            while deeper < index and rank_of(dealer.pack[deeper]) == KING:
                deeper += dealer.column_count
            dealer.pack[index], dealer.pack[deeper] = dealer.pack[deeper], dealer.pack[index]
