"""Shuffles the Microsoft and the random deals, and lays a pack out as each game does."""

from collections.abc import Sequence

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ACES, DECK_SIZE, KING, Cards, bit, rank_of
from cython.cimports.fcq.solver.kernel.core.position import GAP
from cython.cimports.fcq.solver.kernel.core.xoshiro import Generator, draw_below, seed_generator
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memmove, memset

from fcq.solver.model.cards import CARDS_BY_NAME, DECK, Card
from fcq.solver.model.rules import Rules

SHAPES = ("across", "fan", "centred", "steps", "diagonal", "late_diagonal", "kings_lead")
FAN = cython.declare(cython.int, SHAPES.index("fan"))
CENTRED = cython.declare(cython.int, SHAPES.index("centred"))
STEPS = cython.declare(cython.int, SHAPES.index("steps"))
DIAGONAL = cython.declare(cython.int, SHAPES.index("diagonal"))
LATE_DIAGONAL = cython.declare(cython.int, SHAPES.index("late_diagonal"))
KINGS_LEAD = cython.declare(cython.int, SHAPES.index("kings_lead"))


def pack_by_suit(decks: int) -> list[int]:
    """Until they are laid out, a second deck's cards are numbered on from the first's."""
    one = [DECK.index(Card(rank, suit)) for suit in "CSHD" for rank in range(1, 14)]
    return [deck * len(DECK) + card for deck in range(decks) for card in one]


def pack_by_rank() -> list[int]:
    return [DECK.index(Card(rank, suit)) for rank in range(1, 14) for suit in "CDHS"]


class Dealer:
    filled_cells: list[int]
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
        deal, usual = rules.deal, range(rules.cells) if rules.reserve else rules.deal.cells
        self.shape, self.has_laps = SHAPES.index(deal.shape), rules.laps
        self.base = rules.base_rank - 1 if isinstance(rules.base_rank, int) else -1
        # Which aces go home, counted as they come. A base rank that is dealt must show on the foundations.
        aces = 4 * rules.decks
        homing = {"none": (0, self.base < 0), "two": (aces - 2, aces), "three": (0, 3)}
        self.first_ace, self.last_ace = homing.get(deal.aces_home, (0, aces))
        self.homes_first_deck, self.leads_with_ace = deal.aces_home == "first_deck", deal.aces_home == "three"
        self.first_row = bytes([DECK.index(CARDS_BY_NAME[name]) for name in deal.first_row.split()])
        self.sinks_kings, self.sends_home = deal.sinks_kings, deal.sends_home
        self.filled_count = min(len(usual), rules.cells)
        for index in range(self.filled_count):
            self.filled_cells[index] = usual[index] if usual[len(usual) - 1] < rules.cells else index
        for index, card in enumerate(pack_by_rank() if rules.decks == 1 else pack_by_suit(rules.decks)):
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
    base: cython.int = dealer.base if dealer.base >= 0 else rank_of(dealer.pack[0] % DECK_SIZE)
    size: cython.int = prepare_pack(dealer, base) - dealer.filled_count
    index: cython.int
    for index in range(dealer.filled_count):
        cells[dealer.filled_cells[index]] = dealer.pack[size + index]

    if dealer.shape == KINGS_LEAD:
        deal_behind_kings(dealer, size)
    elif dealer.shape == STEPS:
        deal_steps(dealer, size)
    elif dealer.shape in (DIAGONAL, LATE_DIAGONAL):
        deal_diagonally(dealer, size)
    elif dealer.shape == CENTRED:
        last_row: cython.int = size % dealer.column_count
        deal_across(dealer, 0, size - last_row, dealer.column_count)
        for index in range(last_row):
            place(dealer, (dealer.column_count - last_row) // 2 + index, dealer.pack[size - last_row + index])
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
    end[0] = base + 1
    dealer.board_size = end - dealer.board + (dealer.base < 0)


@cython.cfunc
@cython.inline
def prepare_pack(dealer: Dealer, base: cython.int) -> cython.int:
    """Count the ranks from the base, do all that comes before the first row, and give the pack's new size."""
    size: cython.int = dealer.pack_size
    index: cython.int
    for index in range(size if base or dealer.decks == 2 else 0):
        card: cython.int = (dealer.pack[index] + DECK_SIZE - 4 * base) % DECK_SIZE
        is_marked: cython.bint = dealer.homes_first_deck and dealer.pack[index] >= DECK_SIZE
        dealer.pack[index] = card + DECK_SIZE * is_marked
    if dealer.sinks_kings:
        sink_kings(dealer, size)
    if dealer.last_ace:
        size = remove_aces(dealer, size)
    if dealer.leads_with_ace:
        bring_forward(dealer, ACES, size)
    for index in range(len(dealer.first_row) - 1, -1, -1):
        bring_forward(dealer, bit(dealer.first_row[index]), size)
    return size


@cython.cfunc
def bring_forward(dealer: Dealer, cards: Cards, size: cython.int) -> cython.void:
    """Put the first of these cards at the front of the pack."""
    index: cython.int
    for index in range(size):
        card: cython.int = dealer.pack[index]
        if cards & bit(card):
            memmove(cython.address(dealer.pack[1]), dealer.pack, index)
            dealer.pack[0] = card
            return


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
        if dealer.has_laps and dealer.board[card % 4] <= KING:
            break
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
def deal_diagonally(dealer: Dealer, size: cython.int) -> cython.void:
    """Each row starts a column further on, and then the rest go across all the columns."""
    start: cython.int
    column: cython.int
    dealt: cython.int = 0
    for start in range(dealer.shape == LATE_DIAGONAL, dealer.column_count):
        for column in range(start, min(dealer.column_count, start + size - dealt)):
            place(dealer, column, dealer.pack[dealt])
            dealt += 1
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
    """Send the game's aces home, close the pack up, and give its new size. A marked card is no ace."""
    aces: cython.int = 0
    kept: cython.int = 0
    index: cython.int
    for index in range(size):
        card: cython.int = dealer.pack[index]
        aces += rank_of(card) == 0
        if not (
            rank_of(card) == 0 and dealer.first_ace < aces <= dealer.last_ace and send_home(dealer, card)
        ):
            dealer.pack[kept] = card % DECK_SIZE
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
