"""A relaxation: an easier game with far fewer positions. If it is lost, so is the real one.

Twins are cards that build alike: the red sevens, or all sevens when building by rank. A card is loose if it
is in a cell or a column's run, unless it still covers the segment that it was dealt onto. In a relaxation,
loose twins that are not pinned may trade places at any time. So a position stands for a class: all those
that trades lead to. With every card pinned, it is the real game.

Why no real win is lost, so that a class with no line to a win holds only lost positions:

1. Steps. Twins build alike, so a step of one member of a class is a step of all, and leads to members of one
   class. Only the foundations tell twins apart: a card that is ready may lie wherever a twin of it does, so
   each such place gives one more step. All members have the same foundations, so each can take back the
   same cards, which are then loose.
2. Drops can be undone, in each member alike.
3. A safe card goes home at once only if it is not in doubt. Then it has the same place in every member, and
   `safe_moves.pxd` holds for each. If it may be its twin, sending it home is just a step among the others.

The measure is work, as `lifts.pxd` defines it; a class has the least of its members'. By 1, the step that
lowers that member's work is a step of the class, and by 2 and 3 what follows it adds none. So a class that
can be won has a step to one with less work, and such steps end in a win.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, RANK, Bag, Cards, Word, add, below_rank
from cython.cimports.fcq.solver.kernel.core.cards import bit, count, first, first_of_each_rank, highest
from cython.cimports.fcq.solver.kernel.core.cards import lowest, rank_of, remove, twins
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of, source_of
from cython.cimports.fcq.solver.kernel.core.position import SEGMENT_SHIFT, At, Position, Segment, Shape
from cython.cimports.fcq.solver.kernel.core.position import freecell_shape, home_cards, home_ranks, loose_run
from cython.cimports.fcq.solver.kernel.core.position import run_of, segment_of
from cython.cimports.fcq.solver.kernel.games.freecell.evaluation import FreeCellWeights
from cython.cimports.fcq.solver.kernel.games.freecell.lifts import lifts_to_uncover
from cython.cimports.fcq.solver.kernel.games.freecell.relaxed_codes import CODE_BITS, CODE_MASK, CODES_A_WORD
from cython.cimports.fcq.solver.kernel.games.freecell.relaxed_codes import HOME_CODES, ON_TABLE, RED_ACE_RUNS
from cython.cimports.fcq.solver.kernel.games.freecell.relaxed_codes import SIZE_BITS, SIZE_MASK
from cython.cimports.fcq.solver.kernel.games.freecell.scoring import cost_at_home, cost_of_leaving
from cython.cimports.fcq.solver.kernel.games.freecell.scoring import cost_of_leaving_cell, cost_of_room
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell
from cython.cimports.fcq.solver.kernel.games.game import Keys, fill_in_totals

from fcq.solver.model.rules import Rules

TWIN_SHIFT = cython.declare(cython.int, 24)  # a move's last byte is one more than the twin to trade with


class Relaxation(FreeCell):
    pinned: Cards

    def __init__(self, rules: Rules, pinned: int = 0) -> None:
        FreeCell.__init__(self, rules)
        self.has_doubts, self.pinned = True, pinned

    def in_doubt(self, at: At) -> Cards:
        loose: Cards = at.cells.once
        column: cython.int
        for column in range(self.shape.columns):
            loose |= loose_run(at.columns[column], self.segments)
        loose &= ~self.pinned
        return loose & twins(loose, self.shape.built_by)

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        end: cython.pointer[Step] = steps + FreeCell.list_steps(self, at, steps)
        if not self.ready & (self.in_runs | at.cells.once):
            return end - steps
        doubt: Cards = Relaxation.in_doubt(self, at)
        wanted: Cards = self.ready & doubt
        while wanted:
            card: cython.int = lowest(wanted)
            wanted &= wanted - 1
            others: Cards = twins(bit(card), self.shape.built_by) & doubt
            while others:
                end = list_as_twin(self, self.weights, at, end, card, lowest(others))
                others &= others - 1
        return end - steps

    def play(self, at: At, move: Move) -> None:
        if move >> TWIN_SHIFT:
            card: cython.int = card_of(move)
            trade(at, card, lowest(places_of(self, at, card)), (move >> TWIN_SHIFT) - 1, source_of(move))
        FreeCell.play(self, at, move & (bit(TWIN_SHIFT) - 1))


@cython.cfunc
@cython.nogil
@cython.inline
def places_of(game: Relaxation, at: At, card: cython.int) -> Word:
    """A bit for each column where a card is loose, and for the cells."""
    places: Word = (at.cells.once >> card & 1) << CELL
    column: cython.int
    for column in range(game.shape.columns):
        places |= (loose_run(at.columns[column], game.segments) >> card & 1) << column
    return places


@cython.cfunc
@cython.nogil
@cython.inline
def list_as_twin(
    game: Relaxation,
    w: FreeCellWeights,
    at: At,
    end: cython.pointer[Step],
    card: cython.int,
    twin: cython.int,
) -> cython.pointer[Step]:
    """The steps that send a card home from where its twin lies."""
    sources: Word = places_of(game, at, twin) & ~places_of(game, at, card)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        free: cython.int = at.free_cells + 1
        empty: cython.int = at.empty_columns
        change: cython.int = cost_of_leaving_cell(w, card)
        if source != CELL:
            free = at.free_cells - lifts_to_uncover(at.columns[source], rank_of(card))
            empty += at.columns[source] < bit(twin + 1)
            change = cost_of_leaving(game, w, at, source, twin)
        if free >= 0:
            change += cost_at_home(game, w, at, card) + cost_of_room(game, w, free, empty)
            end.move, end.score = (
                move_of(card, source, HOME) | ((twin + 1) << TWIN_SHIFT),
                game.cost + change,
            )
            end += 1
    return end


@cython.cfunc
@cython.nogil
@cython.inline
def trade(
    at: At, card: cython.int, place: cython.int, twin: cython.int, twins_place: cython.int
) -> cython.void:
    exchange(at, place, bit(card), bit(twin))
    exchange(at, twins_place, bit(twin), bit(card))
    # Only now, since a bag cannot hold the third copy that two decks would show in between.
    count_top(at, place)
    count_top(at, twins_place)


@cython.cfunc
@cython.nogil
@cython.inline
def exchange(at: At, place: cython.int, leaving: Cards, coming: Cards) -> cython.void:
    """Put one card in place of another. A column's top card is left uncounted."""
    if place == CELL:
        remove(cython.address(at.cells), leaving)
        add(cython.address(at.cells), coming)
        return
    remove(cython.address(at.tops), first(at.columns[place]))
    at.columns[place] ^= leaving | coming


@cython.cfunc
@cython.nogil
@cython.inline
def count_top(at: At, place: cython.int) -> cython.void:
    if place != CELL:
        add(cython.address(at.tops), first(at.columns[place]))


class UnpinnedKeys(Keys):
    """Keys for relaxations. Two positions share one only if trades of loose twins lead from one to the other.

    `UnpinnedKeys` serve the relaxation with nothing pinned, and name no loose card's suit:

        a column   | its segment, or ON_TABLE + the run's base, less its suit |  cards in the run  |
                                           7 bits                                    4 bits

    Two more such codes hold the foundations, and five fill a word. The cells hold whatever is left.

    `PinnedKeys` serve any other, more slowly: they trade twins into a fixed order, and take that position's
    exact key.
    """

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
