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
FAN = cython.declare(cython.int, 1)
STEPS = cython.declare(cython.int, 2)
KINGS_LEAD = cython.declare(cython.int, 3)


def pack_by_suit(decks: int) -> list[int]:
    return [DECK.index(Card(rank, suit)) for suit in "CSHD" for rank in range(1, 14)] * decks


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
        deal, usual = rules.deal, rules.deal.cells
        self.shape = {"across": ACROSS, "fan": FAN, "steps": STEPS, "kings_lead": KINGS_LEAD}[deal.shape]
        self.aces_home = {"none": 0, "two": 2, "all": 4 * rules.decks}[deal.aces_home]
        self.sinks_kings, self.sends_home = deal.sinks_kings, deal.sends_home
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

    if dealer.sinks_kings:
        sink_kings(dealer, size)
    if dealer.aces_home:
        size = remove_aces(dealer, size)

    if dealer.shape == KINGS_LEAD:
        deal_behind_kings(dealer, size)
    elif dealer.shape == STEPS:
        deal_steps(dealer, size)
    elif dealer.shape == FAN and dealer.column_count > 1:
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
        if not (dealer.sends_home and send_home(dealer, dealer.pack[index])):
            place(dealer, column, dealer.pack[index])
        column = column + 1 if column + 1 < width else 0


@cython.cfunc
def deal_steps(dealer: Dealer, size: cython.int) -> cython.void:
    """Rows that shrink to three cards, and then the rest across all the columns."""
    width: cython.int
    dealt: cython.int = 0
    for width in range(dealer.column_count - 1, 2, -1):
        deal_across(dealer, dealt, min(dealt + width, size), width)
        dealt += width
    deal_across(dealer, dealt, size, dealer.column_count)


@cython.cfunc
def deal_behind_kings(dealer: Dealer, size: cython.int) -> cython.void:
    index: cython.int
    column: cython.int = 0
    for index in range(size):
        column = (column + (rank_of(dealer.pack[index]) == KING)) % dealer.column_count
        place(dealer, column, dealer.pack[index])


@cython.cfunc
def remove_aces(dealer: Dealer, size: cython.int) -> cython.int:
    """Send the last so many aces home, close the pack up, and give its new size."""
    skipped: cython.int = 4 * dealer.decks - dealer.aces_home
    kept: cython.int = 0
    index: cython.int
    for index in range(size):
        card: cython.int = dealer.pack[index]
        skipped -= rank_of(card) == 0
        if rank_of(card) == 0 and skipped < 0:
            send_home(dealer, card)
        else:
            dealer.pack[kept] = card
            kept += 1
    return kept


@cython.cfunc
def sink_kings(dealer: Dealer, size: cython.int) -> cython.void:
    """Turn the pack over, and swap each king with the deepest other card of its column."""
    index: cython.int
    last: cython.int = size - 1
    for index in range(size // 2):
        dealer.pack[index], dealer.pack[last - index] = dealer.pack[last - index], dealer.pack[index]
    for index in range(size):
        if rank_of(dealer.pack[index]) == KING:
            deeper: cython.int = index % dealer.column_count
            while deeper < index and rank_of(dealer.pack[deeper]) == KING:
                deeper += dealer.column_count
            dealer.pack[index], dealer.pack[deeper] = dealer.pack[deeper], dealer.pack[index]
