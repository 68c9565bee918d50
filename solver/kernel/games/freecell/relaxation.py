"""A relaxation: an easier game with far fewer positions. If it is lost, so is the real one.

Twins are cards that build alike: the red sevens, or all sevens when building by rank. A card is loose
if it is in a cell or a column's run, unless it still lies on the segment that it was dealt onto. In the
relaxation, loose twins may trade places at any time. Every real line of play is still legal, so a
loss is a proof, while a win proves nothing. One deck only.

Since a position stands for every way to trade its twins, its key names no loose card's suit:

    a column   | segment, or ON_TABLE + the run's base, less its suit  |  cards in the run  |
                                        7 bits                                4 bits

Five such codes fill all but the top nine bits of a word. The cells hold whatever is left.

With alternate colours some pairs of twins can be pinned, so that they may not trade. A bit for each
pair then says which twin comes first in the columns. Those 24 bits and the 16 of the foundations take two
more codes and the tops of the first two words.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    ALL_CARDS,
    ALTERNATE_COLOR,
    FIRST_SUITS,
    HEARTS,
    RANK,
    Cards,
    Word,
    below_rank,
    bit,
    highest,
    lowest,
    rank_of,
    twins,
)
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of
from cython.cimports.fcq.solver.kernel.core.position import (
    SEGMENT_SHIFT,
    At,
    columns_with,
    home_cards,
    home_ranks,
    run_of,
    segment_of,
)
from cython.cimports.fcq.solver.kernel.games.freecell.relaxed_codes import (
    CODE_BITS,
    CODE_MASK,
    CODES_A_WORD,
    HIGH_PAIRS,
    HOME_BITS,
    HOME_CODES,
    LOW_PAIRS,
    ON_TABLE,
    ORDER_FOLD,
    ORDER_SHIFT,
    RED_ACE_RUNS,
    SIZE_BITS,
    SIZE_MASK,
    SPADES,
    TOP_BITS,
    TOP_SHIFT,
    TRADE_SHIFT,
)
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.keys import Keys, fill_in_totals

from fcq.solver.model.rules import Rules


class Relaxation(FreeCell):
    pinned: Cards  # those that may not trade

    def __init__(self, rules: Rules) -> None:
        FreeCell.__init__(self, rules)
        self.has_doubts = True

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """Suits only count on the way home, so those are the only steps that a trade adds."""
        size: cython.int = FreeCell.list_steps(self, at, steps)
        loose: Cards = tradable(self, at)
        wanted: Cards = self.ready & loose
        while wanted:
            card: cython.int = lowest(wanted)
            wanted &= wanted - 1
            twins_left: Cards = twins(bit(card), self.shape.built_by) & loose
            while twins_left:
                twin: cython.int = lowest(twins_left)
                twins_left &= twins_left - 1
                source: cython.int = lowest(columns_with(at, bit(twin), self.shape.columns) | bit(CELL))
                if source == CELL or rank_of(twin) - rank_of(lowest(at.columns[source])) <= at.free_cells:
                    steps[size].move = move_of(card, source, HOME) | ((twin + 1) << TRADE_SHIFT)
                    steps[size].score = steps[0].score if size else 0
                    size += 1
        return size

    def play(self, at: At, move: Move) -> None:
        if move >> TRADE_SHIFT:
            trade(self, at, bit(card_of(move)) | bit((move >> TRADE_SHIFT) - 1))
        FreeCell.play(self, at, move & (bit(TRADE_SHIFT) - 1))

    def in_doubt(self, at: At) -> Cards:
        loose: Cards = tradable(self, at)
        return loose & twins(loose, self.shape.built_by)


@cython.cfunc
@cython.inline
def loose_run(game: Game, word: Word) -> Cards:
    return run_of(word) & ~(
        cython.cast(Cards, segment_of(word) != 0) << game.segments[segment_of(word)].cover
    )


@cython.cfunc
@cython.inline
def tradable(game: Relaxation, at: At) -> Cards:
    loose: Cards = at.cells.once
    column: cython.int
    for column in range(game.shape.columns):
        loose |= loose_run(game, at.columns[column])
    return loose & ~game.pinned


@cython.cfunc
@cython.inline
def traded(cards: Cards, pair: Cards) -> Cards:
    return cards ^ pair if 0 != cards & pair != pair else cards


@cython.cfunc
def trade(game: Game, at: At, pair: Cards) -> cython.void:
    at.cells.once, at.tops.once = traded(at.cells.once, pair), traded(at.tops.once, pair)
    column: cython.int
    for column in range(game.shape.columns):
        at.columns[column] = traded(at.columns[column], pair)


class RelaxedKeys(Keys):
    codes: cython.pointer[cython.int]
    places: cython.pointer[Cards]  # the cards that each run could be made of
    pinned: Cards

    def __init__(self, game: Relaxation) -> None:
        self.game = game
        self.words = max((game.shape.columns + HOME_CODES - 1) // CODES_A_WORD + 1, 2)

    def prepare(self) -> None:
        self.pinned = cython.cast(Relaxation, self.game).pinned

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        columns: cython.int = self.game.shape.columns
        suit_bits: cython.int = 3 if self.game.shape.built_by == RANK else 2
        codes: cython.pointer[cython.int] = self.codes
        on_table: Word = 0
        column: cython.int
        for column in range(columns):
            word: Word = at.columns[column]
            head: cython.int = highest(run_of(word) | 1)
            size: cython.int = (rank_of(head) - rank_of(lowest(word | bit(63))) + 1) * (word != 0)
            codes[column] = ((segment_of(word) or ON_TABLE + (head & ~suit_bits)) << SIZE_BITS) | size
            self.places[column] = loose_run(self.game, word)
            on_table |= cython.cast(Word, segment_of(word) == 0) << column

        while on_table:  # sort the columns that have no segment to tell them apart
            column = lowest(on_table)
            on_table &= on_table - 1
            others: Word = on_table
            while others:
                other: cython.int = lowest(others)
                others &= others - 1
                if codes[other] > codes[column]:
                    codes[column], codes[other] = codes[other], codes[column]
                    self.places[column], self.places[other] = self.places[other], self.places[column]

        rest: Word = home_ranks(at) | (order_of_twins(self) << HOME_BITS if self.pinned else 0)
        codes[columns], codes[columns + 1] = rest & CODE_MASK, (rest >> CODE_BITS) & CODE_MASK
        index: cython.int
        for index in range(self.words):
            word = 0
            for column in range(index * CODES_A_WORD, min((index + 1) * CODES_A_WORD, columns + HOME_CODES)):
                word |= cython.cast(Word, codes[column]) << (CODE_BITS * (column - index * CODES_A_WORD))
            key[index] = word
        overflow: Word = rest >> (HOME_CODES * CODE_BITS)
        key[0] |= overflow << TOP_SHIFT
        key[1] |= (overflow >> TOP_BITS) << TOP_SHIFT

    def unpack(self, key: cython.pointer[Word], at: At) -> None:
        game: Game = self.game
        columns: cython.int = game.shape.columns
        overflow: Word = (key[0] >> TOP_SHIFT) | ((key[1] >> TOP_SHIFT) << TOP_BITS)
        rest: Word = code_at(key, columns) | (code_at(key, columns + 1) << CODE_BITS)
        rest |= overflow << (HOME_CODES * CODE_BITS)
        home: Cards = home_cards(rest)
        left: Cards = ALL_CARDS & ~home
        places: cython.pointer[Cards] = self.places
        column: cython.int
        for column in range(columns):
            code: cython.int = code_at(key, column)
            beneath: cython.int = code >> SIZE_BITS
            segment: cython.int = beneath if beneath < ON_TABLE else 0
            head: cython.int = game.segments[segment].cover if segment else beneath - ON_TABLE
            cover: Cards = cython.cast(Cards, segment != 0) << head
            at.columns[column] = (cython.cast(Word, segment) << SEGMENT_SHIFT) | cover
            left &= ~(game.segments[segment].cards | cover)
            places[column] = below_rank(rank_of(head) + (segment == 0)) & ~below_rank(
                rank_of(head) + 1 - (code & SIZE_MASK)
            )
            if game.shape.built_by != RANK:
                places[column] &= RED_ACE_RUNS if RED_ACE_RUNS & bit(head) else ~RED_ACE_RUNS

        order: Word = rest >> HOME_BITS
        leaders: Cards = ((order & LOW_PAIRS) | ((order & HIGH_PAIRS) << ORDER_FOLD)) << ORDER_SHIFT
        for column in range(columns):
            cards: Cards = places[column] & left
            cards &= ~((cards & leaders) >> 2)
            cards &= ~((cards | SPADES) - HEARTS)  # the first of each rank
            at.columns[column] |= cards
            left ^= cards
        at.cells.once, at.cells.twice, at.home.once, at.home.twice = left, 0, ALL_CARDS, home
        fill_in_totals(game, at)


@cython.cfunc
@cython.inline
def order_of_twins(keys: RelaxedKeys) -> Word:
    """A bit for each pinned pair, from the twos up, whose diamond or spade comes before its heart or club."""
    met: Cards = 0
    column: cython.int
    for column in range(keys.game.shape.columns):
        met |= keys.places[column] & ~twins(met, ALTERNATE_COLOR)
    pairs: Word = ((met & keys.pinned) >> ORDER_SHIFT) & FIRST_SUITS
    return (pairs | (pairs >> ORDER_FOLD)) & (LOW_PAIRS | HIGH_PAIRS)


@cython.cfunc
@cython.inline
def code_at(key: cython.pointer[Word], index: cython.uint) -> cython.int:
    return (key[index // CODES_A_WORD] >> (CODE_BITS * (index % CODES_A_WORD))) & CODE_MASK
