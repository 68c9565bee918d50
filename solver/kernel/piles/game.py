"""The moves and the exact keys. docs/proofs.md argues for the only two dominances, as its facts 1 and 4.

- The order of the cells does not count. Nor does that of the columns, once no redeal is left.
- A safe card goes home at once. None is safe under laps or while a redeal is left.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, KING, KINGS, RANK_BITS, Cards, Word, bit
from cython.cimports.fcq.solver.kernel.core.cards import below_rank, lowest, rank_of, suit_of
from cython.cimports.fcq.solver.kernel.core.hashing import scramble
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, TAKEN_BACK
from cython.cimports.fcq.solver.kernel.core.position import GAP
from cython.cimports.fcq.solver.kernel.piles.structs import (
    ENDLESS,
    MOST_IN_PLAY,
    PACKET,
    REDEAL,
    Packed,
    Piles,
)
from cython.cimports.fcq.solver.kernel.piles.structs import height_of, top_of
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcmp, memcpy, memmove, memset

from fcq.solver.model.cards import DECK
from fcq.solver.model.rules import Rules


class PileGame:
    guests: list[Cards]  # for each card, those that may lie on it
    trail: cython.pointer[Packed]  # the moves of the last step
    trail_length: int
    run: cython.pointer[uint8_t]  # that is being moved
    order: cython.pointer[uint8_t]  # of the columns in a key

    def __init__(self, rules: Rules) -> None:
        self.decks, self.column_count, self.cell_count = rules.decks, rules.columns, rules.cells
        self.redeals = rules.redeals if isinstance(rules.redeals, int) else ENDLESS
        self.has_laps, self.has_reserve, self.is_both_ways = rules.laps, rules.reserve, rules.up_or_down
        self.is_unlimited, self.takes_back = rules.sequence_move == "unlimited", rules.take_back
        self.is_by_one_suit = rules.built_by == "suit" and rules.decks == 1
        self.fillers = {"any": ALL_CARDS, "kings": KINGS, "none": 0}[rules.empty_filled_by]
        for number, onto in enumerate(DECK):
            for card in range(max(number - 7, 0), min(number + 8, len(DECK))):
                self.guests[number] |= bit(card) * rules.builds(DECK[card], onto)
        self.kind_bits = {"alternate_color": ~2, "suit": ~0, "rank": ~3}[rules.built_by]  # that twins share
        self.words = (1 + (4 + len(DECK)) * rules.decks + 1 + rules.columns + 7) // 8

    def set_up(self, board: cython.pointer[cython.const[uint8_t]], at: cython.pointer[Piles]) -> None:
        """From a packed board, which must have been checked."""
        memset(at, 0, cython.sizeof(Piles))
        at.redeals = self.redeals
        suit: cython.int
        for suit in range(4):
            other: cython.int = board[4 + suit] if self.decks == 2 else 0
            at.home[suit], at.home[4 + suit] = max(board[suit], other), min(board[suit], other)
        memcpy(at.cells, board + 4 * self.decks, self.cell_count)
        read_columns(self, board + 4 * self.decks + self.cell_count, at)

    def is_won(self, at: cython.pointer[Piles]) -> cython.bint:
        last: cython.pointer[uint8_t] = at.home + 4 * (self.decks - 1)
        return last[0] + last[1] + last[2] + last[3] == 4 * (KING + 1)

    def list_moves(self, at: cython.pointer[Piles], moves: cython.pointer[Packed]) -> cython.int:
        """Every legal move, but for those that only reorder what has no order."""
        end: cython.pointer[Packed] = moves
        wanted: Cards = wanted_cards(self, at)
        free_cells: cython.int = 0
        cell: cython.int = 0
        place: cython.int
        for place in range(self.cell_count - 1, -1, -1):
            if at.cells[place] == GAP and not self.has_reserve:
                free_cells, cell = free_cells + 1, CELL + place
        empty: cython.int = 0
        welcome: Cards = 0
        for place in range(self.column_count):
            empty += not height_of(at, place)
            welcome |= self.guests[top_of(at, place)] if height_of(at, place) else self.fillers

        for place in range(self.column_count):
            if height_of(at, place):
                end = offer(end, place, HOME, wanted >> top_of(at, place) & 1)
                end = offer(end, place, cell, free_cells)
                end = list_runs(self, at, end, place, welcome, free_cells, empty)
        for place in range(self.cell_count):
            if at.cells[place] != GAP:
                end = offer(end, CELL + place, HOME, wanted >> at.cells[place] & 1)
                end = list_targets(self, at, end, CELL + place, at.cells[place], True)
        cards: Cards = returning_cards(self, at)
        while cards:
            end = offer(end, TAKEN_BACK | lowest(cards), cell, free_cells)
            end = list_targets(self, at, end, TAKEN_BACK | lowest(cards), lowest(cards), True)
            cards &= cards - 1
        end = offer(end, REDEAL, 0, at.redeals and at.starts[self.column_count] <= PACKET * self.column_count)
        return end - moves

    def move(self, at: cython.pointer[Piles], move: Packed) -> None:
        """Make one legal move."""
        if move == REDEAL:
            redeal(self, at)
            return
        run: cython.pointer[uint8_t] = self.run
        source: cython.int = move & 31
        target: cython.int = (move & ~TAKEN_BACK) >> 9
        size: cython.int = 1
        if move & TAKEN_BACK:
            run[0] = move & 63
            at.home[run[0] % 4 + 4 * (at.home[4 + run[0] % 4] == rank_of(run[0]) + 1)] -= 1
        elif source >= CELL:
            run[0], at.cells[source - CELL] = at.cells[source - CELL], GAP
        else:
            size = (move >> 5 & 15) + 1
            memcpy(run, at.cards + (at.starts[source + 1] - size), size)
            resize(self, at, source, -size)
        if target == HOME:
            at.home[run[0] % 4 + 4 * (at.home[run[0] % 4] != rank_of(run[0]))] += 1
        elif target >= CELL:
            at.cells[target - CELL] = run[0]
        else:
            resize(self, at, target, size)
            memcpy(at.cards + (at.starts[target + 1] - size), run, size)

    def play(self, at: cython.pointer[Piles], move: Packed) -> None:
        """Take a step: a move, and the safe ones after it."""
        self.trail[0], self.trail_length = move, 1
        PileGame.move(self, at, move)
        send_safe_cards(self, at)

    def settle(self, at: cython.pointer[Piles]) -> None:
        """Make only the safe moves."""
        self.trail_length = 0
        send_safe_cards(self, at)

    def fingerprint(self, at: cython.pointer[Piles], is_coarse: cython.bint) -> Word:
        """The same for positions that differ only by twins; or if coarse, by the parents of their runs."""
        total: Word = at.redeals
        place: cython.int
        index: cython.int
        for place in range(4 * self.decks):
            total = total << 4 | at.home[place]
        total = scramble(total)
        for place in range(self.cell_count):
            total += scramble(scramble(at.cells[place] & self.kind_bits | 256))
        for place in range(self.column_count):
            end: cython.int = at.starts[place + 1]
            column: Word = place if at.redeals else 0
            if is_coarse and height_of(at, place):
                total += scramble(scramble(top_of(at, place) & self.kind_bits | 512))
                while end - 1 > at.starts[place] and self.guests[at.cards[end - 2]] & bit(at.cards[end - 1]):
                    end -= 1
            for index in range(at.starts[place], end):
                column = scramble(column + (at.cards[index] & self.kind_bits) + 1)
            total += scramble(column)
        return scramble(total)

    def pack(self, at: cython.pointer[Piles], key: cython.pointer[Word]) -> None:
        """The redeals, the foundations, the cells' cards, and the columns; each of the last ends with GAP."""
        end: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], key)
        memset(end, GAP, self.words * cython.sizeof(Word))
        end[0] = at.redeals
        memcpy(end + 1, at.home, 4 * self.decks)
        end += 1 + 4 * self.decks
        size: cython.int = 0
        place: cython.int
        index: cython.int
        for index in range(self.cell_count):
            if at.cells[index] != GAP:
                place, size = size, size + 1
                while place and end[place - 1] > at.cells[index]:
                    end[place] = end[place - 1]
                    place -= 1
                end[place] = at.cells[index]
        end += size + 1

        order: cython.pointer[uint8_t] = self.order
        for index in range(self.column_count):
            place = index
            while place and not at.redeals and comes_before(at, index, order[place - 1]):
                order[place] = order[place - 1]
                place -= 1
            order[place] = index
        for index in range(self.column_count):
            for place in range(at.starts[order[index]], at.starts[order[index] + 1]):
                end[0] = at.cards[place]
                end += 1
            end += 1

    def unpack(self, key: cython.pointer[Word], at: cython.pointer[Piles]) -> None:
        start: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], key)
        at.redeals = start[0]
        memset(at.home, 0, 8)
        memcpy(at.home, start + 1, 4 * self.decks)
        start += 1 + 4 * self.decks
        index: cython.int
        for index in range(self.cell_count):
            at.cells[index] = start[0]
            start += start[0] != GAP
        read_columns(self, start + 1, at)


@cython.cfunc
@cython.nogil
def read_columns(
    game: PileGame, cards: cython.pointer[cython.const[uint8_t]], at: cython.pointer[Piles]
) -> cython.void:
    column: cython.int
    size: cython.int = 0
    at.starts[0] = 0
    for column in range(game.column_count):
        while cards[size + column] != GAP:
            at.cards[size] = cards[size + column]
            size += 1
        at.starts[column + 1] = size


@cython.cfunc
@cython.nogil
@cython.inline
def comes_before(at: cython.pointer[Piles], one: cython.int, other: cython.int) -> cython.bint:
    if not height_of(at, one) or not height_of(at, other):
        return height_of(at, one) > 0
    first: cython.pointer[uint8_t] = at.cards + at.starts[one]
    second: cython.pointer[uint8_t] = at.cards + at.starts[other]
    if first[0] != second[0]:
        return first[0] < second[0]
    if height_of(at, one) != height_of(at, other):
        return height_of(at, one) < height_of(at, other)
    return memcmp(first, second, height_of(at, one)) < 0


@cython.cfunc
@cython.nogil
@cython.inline
def offer(
    end: cython.pointer[Packed], leaving: cython.int, target: cython.int, is_legal: cython.int
) -> cython.pointer[Packed]:
    end[0] = leaving | target << 9
    return end + (is_legal != 0)


@cython.cfunc
@cython.nogil
def list_runs(
    game: PileGame,
    at: cython.pointer[Piles],
    end: cython.pointer[Packed],
    column: cython.int,
    welcome: Cards,
    free_cells: cython.int,
    empty: cython.int,
) -> cython.pointer[Packed]:
    spare: cython.int = empty if game.fillers == ALL_CARDS else 0
    room: cython.int = (
        1 if game.is_both_ways else MOST_IN_PLAY if game.is_unlimited else free_cells + 1 << spare
    )
    room_to_empty: cython.int = room // 2 if spare and room > 1 and not game.is_unlimited else room
    size: cython.int
    for size in range(1, min(room, height_of(at, column)) + 1):
        card: cython.pointer[uint8_t] = at.cards + (at.starts[column + 1] - size)
        if size > 1 and not game.guests[card[0]] & bit(card[1]):
            break
        if welcome & bit(card[0]):
            may_fill: cython.bint = size <= room_to_empty and (at.redeals or size < height_of(at, column))
            end = list_targets(game, at, end, column | (size - 1) << 5, card[0], may_fill)
    return end


@cython.cfunc
@cython.nogil
def list_targets(
    game: PileGame,
    at: cython.pointer[Piles],
    end: cython.pointer[Packed],
    leaving: cython.int,
    card: cython.int,
    may_fill: cython.bint,
) -> cython.pointer[Packed]:
    """A run never fits on its own top card, which is lower; nor does one card on itself."""
    column: cython.int
    for column in range(game.column_count):
        if height_of(at, column):
            end = offer(end, leaving, column, game.guests[top_of(at, column)] >> card & 1)
        elif may_fill:
            end = offer(end, leaving, column, game.fillers >> card & 1)
            may_fill = at.redeals != 0
    return end


@cython.cfunc
@cython.nogil
@cython.inline
def wanted_cards(game: PileGame, at: cython.pointer[Piles]) -> Cards:
    wanted: Cards = 0
    pile: cython.int
    for pile in range(4 * game.decks):
        if pile < 4 or not game.has_laps or at.home[pile - 4] > KING:
            wanted |= bit(RANK_BITS * at.home[pile] + pile % 4)
    return wanted & ALL_CARDS


@cython.cfunc
@cython.nogil
def returning_cards(game: PileGame, at: cython.pointer[Piles]) -> Cards:
    cards: Cards = 0
    pile: cython.int
    for pile in range(4 * game.decks * game.takes_back):
        if at.home[pile] and not (game.has_laps and pile < 4 and at.home[pile + 4]):
            cards |= bit(RANK_BITS * (at.home[pile] - 1) + pile % 4)
    return cards


@cython.cfunc
@cython.nogil
def safe_cards(game: PileGame, at: cython.pointer[Piles]) -> Cards:
    if at.redeals or game.has_laps or (game.is_both_ways and not game.is_by_one_suit):
        return 0
    if game.is_by_one_suit:
        return wanted_cards(game, at)
    ready: Cards = 0  # with those that are home
    home: Cards = 0
    suit: cython.int
    for suit in range(4):
        height: cython.int = at.home[4 * (game.decks - 1) + suit]
        ready, home = (
            ready | suit_of(suit) & below_rank(height + 1),
            home | suit_of(suit) & below_rank(height),
        )
    harmless: Cards = 0 if game.takes_back else home
    cards: Cards = ready & ~harmless
    while cards:  # from the lowest, so that each card's children come before it
        harmless |= 0 if game.guests[lowest(cards)] & ~harmless else bit(lowest(cards))
        cards &= cards - 1
    return harmless & ~home


@cython.cfunc
@cython.nogil
def send_safe_cards(game: PileGame, at: cython.pointer[Piles]) -> cython.void:
    place: cython.int
    safe: Cards
    while safe := safe_cards(game, at):
        source: cython.int = -1
        for place in range(game.column_count):
            source = place if height_of(at, place) and safe & bit(top_of(at, place)) else source
        for place in range(game.cell_count):
            source = CELL + place if at.cells[place] != GAP and safe & bit(at.cells[place]) else source
        if source < 0:
            return
        game.trail[game.trail_length] = source | HOME << 9
        game.trail_length += 1
        PileGame.move(game, at, source | HOME << 9)


@cython.cfunc
@cython.nogil
@cython.inline
def resize(game: PileGame, at: cython.pointer[Piles], column: cython.int, change: cython.int) -> cython.void:
    end: cython.int = at.starts[column + 1]
    memmove(at.cards + (end + change), at.cards + end, at.starts[game.column_count] - end)
    later: cython.int
    for later in range(column + 1, game.column_count + 1):
        at.starts[later] += change


@cython.cfunc
@cython.nogil
def redeal(game: PileGame, at: cython.pointer[Piles]) -> cython.void:
    """Gathering turns each column over, and dealing turns each packet back."""
    at.redeals -= at.redeals != ENDLESS
    size: cython.int = at.starts[game.column_count]
    turn_columns_over(game, at)
    column: cython.int
    for column in range(game.column_count + 1):
        at.starts[column] = min(PACKET * column, size)
    turn_columns_over(game, at)


@cython.cfunc
@cython.nogil
def turn_columns_over(game: PileGame, at: cython.pointer[Piles]) -> cython.void:
    column: cython.int
    for column in range(game.column_count):
        low: cython.int = at.starts[column]
        high: cython.int = at.starts[column + 1] - 1
        while low < high:
            at.cards[low], at.cards[high] = at.cards[high], at.cards[low]
            low, high = low + 1, high - 1
