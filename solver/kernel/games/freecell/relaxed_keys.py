"""Keys for relaxations. Two positions share one only if trades of loose twins lead from one to the other.

`UnpinnedKeys` serve the relaxation with nothing pinned, and name no loose card's suit:

    a column   | its segment, or ON_TABLE + the run's base, less its suit |  cards in the run  |
                                       7 bits                                    4 bits

Two more such codes hold the foundations, and five fill a word. The cells hold whatever is left.

`PinnedKeys` serve any other, more slowly: they trade twins into a fixed order, and take that position's
exact key.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    ALL_CARDS,
    RANK,
    Bag,
    Cards,
    Word,
    add,
    below_rank,
    bit,
    count,
    first_of_each_rank,
    highest,
    lowest,
    rank_of,
    remove,
    twins,
)
from cython.cimports.fcq.solver.kernel.core.position import (
    SEGMENT_SHIFT,
    At,
    Position,
    Segment,
    Shape,
    freecell_shape,
    home_cards,
    home_ranks,
    loose_run,
    run_of,
    segment_of,
)
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import Relaxation
from cython.cimports.fcq.solver.kernel.games.freecell.relaxed_codes import (
    CODE_BITS,
    CODE_MASK,
    CODES_A_WORD,
    HOME_CODES,
    ON_TABLE,
    RED_ACE_RUNS,
    SIZE_BITS,
    SIZE_MASK,
)
from cython.cimports.fcq.solver.kernel.games.keys import Keys, fill_in_totals


class UnpinnedKeys(Keys):
    codes: cython.pointer[cython.int]
    places: cython.pointer[Cards]  # the cards that each run could be made of

    def __init__(self, game: Relaxation) -> None:
        self.game, self.has_freecell_shape = game, game.has_freecell_shape
        self.words = (game.shape.columns + HOME_CODES - 1) // CODES_A_WORD + 1

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        if self.has_freecell_shape:
            pack_codes(self, at, key, freecell_shape())
        else:
            pack_codes(self, at, key, self.game.shape)

    def unpack(self, key: cython.pointer[Word], at: At) -> None:
        if self.has_freecell_shape:
            unpack_codes(self, key, at, freecell_shape())
        else:
            unpack_codes(self, key, at, self.game.shape)
        fill_in_totals(self.game, at)


@cython.cfunc
@cython.nogil
@cython.inline
def pack_codes(keys: UnpinnedKeys, at: At, key: cython.pointer[Word], shape: Shape) -> cython.void:
    suit_bits: cython.int = 3 if shape.built_by == RANK else 2
    codes: cython.pointer[cython.int] = keys.codes
    on_table: Word = 0
    column: cython.int
    for column in range(shape.columns):
        word: Word = at.columns[column]
        base: cython.int = highest(run_of(word) | 1)
        size: cython.int = count(run_of(word))
        is_on_table: cython.int = segment_of(word) == 0
        codes[column] = (
            (segment_of(word) | (-is_on_table & (ON_TABLE + (base & ~suit_bits)))) << SIZE_BITS
        ) | size
        on_table |= cython.cast(Word, is_on_table) << column

    while on_table:  # sort the columns that have no segment to tell them apart
        column = lowest(on_table)
        on_table &= on_table - 1
        others: Word = on_table
        while others:
            other: cython.int = lowest(others)
            others &= others - 1
            codes[column], codes[other] = max(codes[column], codes[other]), min(codes[column], codes[other])

    ranks: cython.int = home_ranks(at)
    codes[shape.columns], codes[shape.columns + 1] = ranks & CODE_MASK, ranks >> CODE_BITS
    index: cython.int
    for index in range((shape.columns + HOME_CODES - 1) // CODES_A_WORD + 1):
        word = 0
        for column in range(
            index * CODES_A_WORD, min((index + 1) * CODES_A_WORD, shape.columns + HOME_CODES)
        ):
            word |= cython.cast(Word, codes[column]) << (CODE_BITS * (column - index * CODES_A_WORD))
        key[index] = word


@cython.cfunc
@cython.nogil
@cython.inline
def unpack_codes(keys: UnpinnedKeys, key: cython.pointer[Word], at: At, shape: Shape) -> cython.void:
    segments: cython.pointer[Segment] = keys.game.segments
    home: Cards = home_cards(code_at(key, shape.columns) | (code_at(key, shape.columns + 1) << CODE_BITS))
    left: Cards = ALL_CARDS & ~home
    places: cython.pointer[Cards] = keys.places
    column: cython.int
    for column in range(shape.columns):
        code: cython.int = code_at(key, column)
        beneath: cython.int = code >> SIZE_BITS
        segment: cython.int = beneath if beneath < ON_TABLE else 0
        base: cython.int = segments[segment].cover if segment else beneath - ON_TABLE
        cover: Cards = cython.cast(Cards, segment != 0) << base
        at.columns[column] = (cython.cast(Word, segment) << SEGMENT_SHIFT) | cover
        left &= ~(segments[segment].cards | cover)
        top_rank: cython.int = rank_of(base) + 1 - (code & SIZE_MASK)
        places[column] = below_rank(rank_of(base) + (segment == 0)) & ~below_rank(top_rank)
        if shape.built_by != RANK:
            places[column] &= RED_ACE_RUNS if RED_ACE_RUNS & bit(base) else ~RED_ACE_RUNS

    for column in range(shape.columns):
        cards: Cards = first_of_each_rank(places[column] & left)
        at.columns[column] |= cards
        left ^= cards
    at.cells.once, at.cells.twice, at.home.once, at.home.twice = left, 0, ALL_CARDS, home


@cython.cfunc
@cython.nogil
@cython.inline
def code_at(key: cython.pointer[Word], index: cython.uint) -> cython.int:
    return (key[index // CODES_A_WORD] >> (CODE_BITS * (index % CODES_A_WORD))) & CODE_MASK


class PinnedKeys(Keys):
    wanted: cython.pointer[Cards]  # for each column, the cards that it may trade and their twins

    def __init__(self, game: Relaxation, exact: Keys, pinned: Cards) -> None:
        self.game, self.exact, self.pinned, self.words = game, exact, pinned, exact.words

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        traded = cython.declare(Position)
        trade_into_order(self, at, cython.address(traded))
        self.exact.pack(cython.address(traded), key)

    def unpack(self, key: cython.pointer[Word], at: At) -> None:
        self.exact.unpack(key, at)


@cython.cfunc
@cython.nogil
@cython.inline
def trade_into_order(keys: PinnedKeys, at: At, traded: At) -> cython.void:
    """Each column in turn takes the lowest suits that are left of its loose twins; the cells take the rest.

    Columns with a segment go first, in their places. The others follow in an order that no trade changes.
    """
    shape: Shape = keys.game.shape
    left = cython.declare(Bag)
    left.once, left.twice = at.cells.once & ~keys.pinned, at.cells.twice & ~keys.pinned
    wanted: cython.pointer[Cards] = keys.wanted
    on_table: Word = 0
    column: cython.int
    for column in range(shape.columns):
        word: Word = at.columns[column]
        cards: Cards = loose_run(word, keys.game.segments) & ~keys.pinned
        add(cython.address(left), cards)
        traded.columns[column], wanted[column] = word ^ cards, cards | twins(cards, shape.built_by)
        on_table |= cython.cast(Word, (segment_of(word) == 0) & (cards != 0)) << column

    for column in range(shape.columns):
        cards = first_of_each_rank(wanted[column] & left.once) & ((on_table >> column & 1) - 1)
        remove(cython.address(left), cards)
        traded.columns[column] |= cards
    while on_table:
        column = lowest(on_table)
        others: Word = on_table & (on_table - 1)
        while others:
            other: cython.int = lowest(others)
            others &= others - 1
            if (traded.columns[other] | wanted[other]) < (traded.columns[column] | wanted[column]):
                column = other
        on_table ^= bit(column)
        cards = first_of_each_rank(wanted[column] & left.once)
        remove(cython.address(left), cards)
        traded.columns[column] |= cards
    traded.cells.once = (at.cells.once & keys.pinned) | left.once
    traded.cells.twice = (at.cells.twice & keys.pinned) | left.twice
    traded.home = at.home
