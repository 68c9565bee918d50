"""Exact keys of two or three words, for one deck.

They serve quiet positions, and give two bits to each card but the aces,
which are home or where they were dealt:

               63                     16 15            0
              +-------------------------+---------------+
      word 0  |  built, or unmoved      |  foundations  |   4 bits a suit
              +-------------------------+---------------+
      word 1  |  parent's suit / loose  |  on the table |   a bit for each loose card, lowest first
              +-------------------------+---------------+
      word 2  |  parent's colour        |  16 more      |   only when built by rank, or with over 16 places
              +-------------------------+---------------+

A built card lies on a parent in a column's run. A loose card is in a cell or has been moved to the
table. Any other is home or has not moved.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, BLACK, RANK, RANK_BITS, SECOND_SUITS
from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word, bit, children, count, first, highest
from cython.cimports.fcq.solver.kernel.core.cards import whole_ranks
from cython.cimports.fcq.solver.kernel.core.codes import USUAL_WORDS
from cython.cimports.fcq.solver.kernel.core.position import SEGMENT_SHIFT, At, Segment, Shape, freecell_shape
from cython.cimports.fcq.solver.kernel.core.position import home_cards, home_ranks, run_of, segment_of
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.game import Game, Keys, fill_in_totals

FIELD_BITS = cython.declare(cython.int, 16)  # at the low end of each word
FIELD_MASK = cython.declare(Word, 0xFFFF)


class PackedKeys(Keys):
    bottoms: Cards  # the cards dealt onto the table
    dealt: list[Cards]  # each column's segments, and the card on top of them
    segment_by_height: list[list[int]]  # by how many of those cards have not moved

    def __init__(self, game: FreeCellPlay) -> None:
        self.game = game
        self.words = (
            3 if game.shape.built_by == RANK or game.shape.columns + game.cell_count > FIELD_BITS else 2
        )
        self.has_freecell_shape = game.has_freecell_shape and self.words == USUAL_WORDS

    def prepare(self) -> None:
        game: Game = self.game
        column: cython.int
        segment: cython.int
        self.bottoms = 0
        for column in range(game.shape.columns):
            word: Word = game.start.columns[column]
            self.dealt[column] = 0
            self.segment_by_height[column][1] = 0
            if word:
                self.dealt[column] = game.segments[segment_of(word)].cards | bit(highest(run_of(word)))
                bottom: Word = game.segments[game.bottom_segment[column]].word if segment_of(word) else word
                self.bottoms |= bit(highest(bottom))
            for segment in range(game.bottom_segment[column], game.bottom_segment[column + 1]):
                self.segment_by_height[column][game.segments[segment].height + 1] = segment

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        if self.has_freecell_shape:
            pack_cards(self, at, key, freecell_shape(), USUAL_WORDS)
        else:
            pack_cards(self, at, key, self.game.shape, self.words)

    def unpack(self, key: cython.pointer[Word], at: At) -> None:
        if self.has_freecell_shape:
            unpack_cards(self, key, at, freecell_shape(), USUAL_WORDS)
        else:
            unpack_cards(self, key, at, self.game.shape, self.words)
        fill_in_totals(self.game, at)


@cython.cfunc
@cython.nogil
@cython.inline
def pack_cards(
    keys: PackedKeys, at: At, key: cython.pointer[Word], shape: Shape, words: cython.int
) -> cython.void:
    built: Cards = 0
    on_table: Cards = 0
    on_second_suit: Cards = 0
    on_black: Cards = 0
    column: cython.int
    for column in range(shape.columns):
        word: Word = at.columns[column]
        run: Cards = run_of(word)
        base: Cards = bit(highest(run | 1)) & run
        built |= run ^ base
        on_table |= base * (word == run)
        on_second_suit |= lying_on(run, SECOND_SUITS)
        if words == 3:
            on_black |= lying_on(run, BLACK)
    on_table &= ~keys.bottoms
    loose: Cards = on_table | at.cells.once

    table_bits: Word = 0
    while on_table:
        table_bits |= bit(count(loose & (first(on_table) - 1)))
        on_table &= on_table - 1

    key[0] = key_word(built, home_ranks(at))
    key[1] = key_word(on_second_suit | loose, table_bits)
    if words == 3:
        key[2] = key_word(on_black, table_bits >> FIELD_BITS)


@cython.cfunc
@cython.nogil
@cython.inline
def unpack_cards(
    keys: PackedKeys, key: cython.pointer[Word], at: At, shape: Shape, words: cython.int
) -> cython.void:
    segments: cython.pointer[Segment] = keys.game.segments
    third: Word = key[2] if words == 3 else 0
    built: Cards = cards_of(key[0])
    loose: Cards = cards_of(key[1]) & ~built
    home: Cards = home_cards(key[0])
    unmoved: Cards = ALL_CARDS & ~(built | loose | home)

    column: cython.int
    for column in range(shape.columns):
        height: cython.int = count(unmoved & keys.dealt[column])
        segment: cython.int = keys.segment_by_height[column][height]
        base: Cards = unmoved & keys.dealt[column] & ~segments[segment].cards
        at.columns[column] = (cython.cast(Word, segment) << SEGMENT_SHIFT) | base

    table_bits: Word = (key[1] & FIELD_MASK) | ((third & FIELD_MASK) << FIELD_BITS)
    at.cells.once, at.cells.twice, at.home.once, at.home.twice = loose, 0, ALL_CARDS, home
    column = 0
    while table_bits:
        if table_bits & 1:
            while at.columns[column]:
                column += 1
            at.columns[column] = first(loose)
            at.cells.once ^= first(loose)
        loose &= loose - 1
        table_bits >>= 1

    for column in range(shape.columns):
        at.columns[column] |= run_from(
            shape, run_of(at.columns[column]), built, cards_of(key[1]), cards_of(third)
        )


@cython.cfunc
@cython.nogil
@cython.inline
def run_from(shape: Shape, card: Cards, built: Cards, on_second_suit: Cards, on_black: Cards) -> Cards:
    """The run that grows from a base: at each rank, the built card that names the last one as its parent."""
    run: Cards = 0
    while card:
        run |= card
        lying_on_it: Cards = built & (on_second_suit if card & SECOND_SUITS else ~on_second_suit)
        if shape.built_by == RANK:
            lying_on_it &= on_black if card & BLACK else ~on_black
        card = lying_on_it & children(card, shape.built_by)
    return run


@cython.cfunc
@cython.nogil
@cython.inline
def key_word(cards: Cards, field: Word) -> Word:
    return ((cards >> RANK_BITS) << FIELD_BITS) | (field & FIELD_MASK)


@cython.cfunc
@cython.nogil
@cython.inline
def cards_of(word: Word) -> Cards:
    return (word >> FIELD_BITS) << RANK_BITS


@cython.cfunc
@cython.nogil
@cython.inline
def lying_on(run: Cards, suits: Cards) -> Cards:
    """The cards of a run whose parents are of these suits."""
    return run & (whole_ranks(run & suits) >> RANK_BITS)
