"""The relaxation with nothing pinned, for one deck. Most of a long search is spent in it.

It is the game of `relaxation.py`, with the same steps, played on outlines (`outlines.pxd`) so that no twin
need be traded or put in order. A key is the columns' codes, sorted, and two more for the foundations; five
fill a word. The cells hold whatever is left.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, DECK_SIZE, RANK_BITS, Cards, Word, bit
from cython.cimports.fcq.solver.kernel.core.cards import count, first, highest, lowest, next_up, rank_of
from cython.cimports.fcq.solver.kernel.core.cards import twins
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of, source_of
from cython.cimports.fcq.solver.kernel.core.moves import target_of
from cython.cimports.fcq.solver.kernel.core.position import SEGMENT_SHIFT, At, Segment, Shape, columns_with
from cython.cimports.fcq.solver.kernel.core.position import fixed_base, fixed_in, freecell_shape, home_cards
from cython.cimports.fcq.solver.kernel.core.position import home_ranks, run_of, segment_of
from cython.cimports.fcq.solver.kernel.games.freecell.lifts import within_lifts
from cython.cimports.fcq.solver.kernel.games.freecell.outlines import CODES, CODES_A_WORD, CODE_BITS, FIXED
from cython.cimports.fcq.solver.kernel.games.freecell.outlines import HOME_CODES, ONE_CARD, SIZE_SHIFT, Column
from cython.cimports.fcq.solver.kernel.games.freecell.outlines import Outline, kind_of, kinds_of, outlined
from cython.cimports.fcq.solver.kernel.games.freecell.outlines import present, total
from cython.cimports.fcq.solver.kernel.games.freecell.parking import leave_out_idle
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import PinnedKeys, Relaxation
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import returning_cards, safe_cards
from cython.cimports.fcq.solver.kernel.games.freecell.structs import WINS, WITHIN, Successor, score_of_exit


class UnpinnedKeys(PinnedKeys):
    columns: cython.pointer[Column]  # by their codes
    under: cython.pointer[cython.int]  # for each floor, the column's code once its run has left
    covers: Cards

    def __init__(self, game: Relaxation) -> None:
        self.game = self.relaxation = game
        self.words = words_for(game.shape)
        for kind in range(DECK_SIZE):
            describe_columns(self, kind, kind, 0, 0)

    def prepare(self) -> None:
        shape: Shape = self.game.shape
        segments: cython.pointer[Segment] = self.game.segments
        self.covers = 0
        column: cython.int
        for column in range(shape.columns):
            word: Word = self.game.start.columns[column]
            while fixed_base(word, shape.fillers):
                card: cython.int = highest(run_of(word))
                fixed: Cards = fixed_in(word, shape.fillers, segments)
                describe_columns(self, FIXED + card, kind_of(card, shape.built_by), fixed, bit(card))
                self.covers |= cython.cast(Cards, segment_of(word) != 0) << card
                word = segments[segment_of(word)].word
                self.under[FIXED + card] = code_for(word, shape)

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        outline = cython.declare(Outline)
        outline.position.home = at.home
        column: cython.int
        for column in range(self.game.shape.columns):
            outline.position.columns[column] = code_for(at.columns[column], self.game.shape) << SIZE_SHIFT
        write_key(cython.address(outline.position), home_ranks(at), key, self.game.shape)

    def list_successors(
        self, key: cython.pointer[Word], found: cython.pointer[Successor], keys: cython.pointer[Word]
    ) -> cython.int:
        if self.relaxation.has_freecell_shape:
            return play_each(self, key, found, keys, freecell_shape())
        return play_each(self, key, found, keys, self.game.shape)


@cython.cfunc
def describe_columns(
    keys: UnpinnedKeys, floor: Word, kind: cython.int, fixed: Cards, base: Cards
) -> cython.void:
    """Those with a run of any size on one floor. `kind` is the deepest of the run."""
    beneath: Cards = kinds_of(fixed ^ base, keys.game.shape.built_by)
    run: Cards = 0
    size: cython.int
    for size in range(1, rank_of(kind) + 2):
        run = run >> RANK_BITS | bit(kind)
        column: cython.pointer[Column] = keys.columns + (floor << 4 | size)
        column.word, column.kinds = floor << SEGMENT_SHIFT | size * ONE_CARD | run, beneath + run
        column.fixed, column.base = fixed, base


@cython.cfunc
@cython.nogil
@cython.inline
def words_for(shape: Shape) -> cython.int:
    return (shape.columns + HOME_CODES - 1) // CODES_A_WORD + 1


@cython.cfunc
@cython.nogil
@cython.inline
def code_for(column: Word, shape: Shape) -> Word:
    """Of a column of real cards."""
    base: cython.int = highest(run_of(column) | 1)
    floor: Word = FIXED + base if fixed_base(column, shape.fillers) else kind_of(base, shape.built_by)
    return floor << 4 | count(run_of(column))


@cython.cfunc
@cython.nogil
@cython.inline
def write_key(at: At, ranks: Word, key: cython.pointer[Word], shape: Shape) -> cython.void:
    """It sorts the outline's columns, which a step leaves nearly in order."""
    column: cython.int
    for column in range(1, shape.columns):
        word: Word = at.columns[column]
        if at.columns[column - 1] < word:
            place: cython.int = column
            while place and at.columns[place - 1] < word:
                at.columns[place] = at.columns[place - 1]
                place -= 1
            at.columns[place] = word
    index: cython.int
    for index in range(words_for(shape)):
        word = ranks if index == 0 else 0
        for column in range(
            max(index * CODES_A_WORD, HOME_CODES), min((index + 1) * CODES_A_WORD, HOME_CODES + shape.columns)
        ):
            word |= (
                at.columns[column - HOME_CODES] >> SIZE_SHIFT << CODE_BITS * (column - index * CODES_A_WORD)
            )
        key[index] = word


@cython.cfunc
@cython.nogil
@cython.inline
def read_key(
    keys: UnpinnedKeys, key: cython.pointer[Word], outline: cython.pointer[Outline], shape: Shape
) -> cython.void:
    at: At = cython.address(outline.position)
    at.home.once, at.home.twice = ALL_CARDS, home_cards(key[0])
    left: Cards = kinds_of(ALL_CARDS & ~at.home.twice, shape.built_by)
    outline.fixed = outline.bases = at.empty_columns = 0
    index: cython.uint
    for index in range(HOME_CODES, HOME_CODES + shape.columns):
        code: Word = key[index // CODES_A_WORD] >> CODE_BITS * (index % CODES_A_WORD) & (CODES - 1)
        column: cython.pointer[Column] = keys.columns + code
        at.columns[index - HOME_CODES] = column.word
        at.empty_columns += code == 0
        outline.fixed |= column.fixed
        outline.bases |= column.base
        left -= column.kinds
    at.cells.once, at.cells.twice = present(left, shape.built_by), left
    at.free_cells = keys.game.cell_count - total(left, shape.built_by)


@cython.cfunc
@cython.nogil
@cython.inline
def play_each(
    keys: UnpinnedKeys,
    key: cython.pointer[Word],
    found: cython.pointer[Successor],
    written: cython.pointer[Word],
    shape: Shape,
) -> cython.int:
    parent = cython.declare(Outline)
    child = cython.declare(Outline)
    at: At = cython.address(child.position)
    read_key(keys, key, cython.address(parent), shape)
    end: cython.pointer[Step] = keys.steps + keys.relaxation.list_outlined(
        cython.address(parent.position), keys.steps
    )
    size: cython.int = list_foundation_steps(cython.address(parent), end, shape) - keys.steps
    if keys.relaxation.parks:
        ready: Cards = kinds_of(unburied_ready(cython.address(parent)), shape.built_by)
        ready = present(ready, shape.built_by)
        size = leave_out_idle(cython.address(parent.position), outlined(shape), ready, keys.steps, size)
    index: cython.int
    column: cython.int
    safe: Cards = sure_to_be_safe(cython.address(parent), shape)
    for index in range(size):
        child.fixed, child.bases, at.home, at.cells = (
            parent.fixed,
            parent.bases,
            parent.position.home,
            parent.position.cells,
        )
        at.free_cells, at.empty_columns = parent.position.free_cells, parent.position.empty_columns
        for column in range(shape.columns):
            at.columns[column] = parent.position.columns[column]
        play(keys, cython.address(child), keys.steps[index].move, shape)
        is_level: cython.bint = child.fixed == parent.fixed and at.home.twice == parent.position.home.twice
        if safe or not is_level:
            settle(keys, cython.address(child), shape)
            is_level = child.fixed == parent.fixed and at.home.twice == parent.position.home.twice
        else:
            while drop(keys, cython.address(child), shape):
                pass
        write_key(
            at, key[0] & 0xFFFF if is_level else home_ranks(at), written + index * words_for(shape), shape
        )
        found[index].fixed = child.fixed
        if is_level or (shape.takes_back and child.fixed == parent.fixed):
            found[index].score = WITHIN
        else:
            found[index].score = (
                score_of_exit(at, child.fixed, parent.fixed) if child.fixed & keys.covers else WINS
            )
    return size


@cython.cfunc
@cython.nogil
@cython.inline
def unburied_ready(outline: cython.pointer[Outline]) -> Cards:
    unburied: Cards = outline.bases | ~outline.fixed
    return next_up(outline.position.home.twice) & unburied


@cython.cfunc
@cython.nogil
@cython.inline
def places_of(outline: cython.pointer[Outline], card: cython.int, lifts: cython.int, shape: Shape) -> Word:
    """A bit for each column, and the cells, where a real card may be with so many on it at most."""
    at: At = cython.address(outline.position)
    kind: cython.int = kind_of(card, shape.built_by)
    is_fixed: cython.bint = outline.fixed >> card & 1
    places: Word = 0 if is_fixed else (at.cells.once >> kind & 1) << CELL
    columns: Word = columns_with(at, bit(kind), shape.columns)
    while columns:
        word: Word = at.columns[lowest(columns)]
        is_fixed_here: cython.bint = segment_of(word) >= FIXED and run_of(word) >> kind == 1
        may_be: cython.bint = segment_of(word) == FIXED + card if is_fixed_here else not is_fixed
        if may_be and within_lifts(word, lifts) & bit(kind):
            places |= first(columns)
        columns &= columns - 1
    return places


@cython.cfunc
@cython.nogil
@cython.inline
def list_foundation_steps(
    outline: cython.pointer[Outline], end: cython.pointer[Step], shape: Shape
) -> cython.pointer[Step]:
    """Unlike the others, these name real cards."""
    at: At = cython.address(outline.position)
    column: cython.int
    cards: Cards = unburied_ready(outline)
    while cards:
        places: Word = places_of(outline, lowest(cards), at.free_cells, shape)
        while places:
            end.move = move_of(lowest(cards), lowest(places), HOME)
            end += 1
            places &= places - 1
        cards &= cards - 1
    cards = returning_cards(at, shape)
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        host: Cards = bit(kind_of(card, shape.built_by) + RANK_BITS) & ALL_CARDS
        for column in range(shape.columns):
            word: Word = at.columns[column]
            end.move = move_of(card, HOME, column)
            end += (within_lifts(word, at.free_cells) & host if word else shape.fillers & bit(card)) != 0
        end.move = move_of(card, HOME, CELL)
        end += at.free_cells != 0
    return end


@cython.cfunc
@cython.nogil
@cython.inline
def play(keys: UnpinnedKeys, outline: cython.pointer[Outline], move: Move, shape: Shape) -> cython.void:
    at: At = cython.address(outline.position)
    source: cython.int = source_of(move)
    target: cython.int = target_of(move)
    kind: cython.int = card_of(move)
    if source == HOME or target == HOME:
        at.home.twice ^= bit(kind)
        kind = kind_of(kind, shape.built_by)
    cards: Cards = bit(kind)
    if target < CELL:
        lift(keys, outline, target, 2 * cards - 1, shape)
    elif source < CELL and target == HOME:
        lift(keys, outline, source, cards - 1, shape)
    if source < CELL:
        cards = at.columns[source] & (2 * cards - 1)
        take(keys, outline, source, cards)
    elif source == CELL:
        change_cells(at, -cards, -1, shape)
    if target < CELL:
        put(at, target, cards, kind)
    elif target == CELL:
        change_cells(at, cards, count(cards), shape)


@cython.cfunc
@cython.nogil
@cython.inline
def sure_to_be_safe(outline: cython.pointer[Outline], shape: Shape) -> Cards:
    """The safe cards that are neither buried nor in doubt."""
    loose: Cards = ALL_CARDS & ~(outline.position.home.twice | outline.fixed)
    known: Cards = outline.bases | (loose & ~twins(loose, shape.built_by))
    return known & safe_cards(cython.address(outline.position), shape)


@cython.cfunc
@cython.nogil
@cython.inline
def settle(keys: UnpinnedKeys, outline: cython.pointer[Outline], shape: Shape) -> cython.void:
    cards: Cards = sure_to_be_safe(outline, shape)
    while True:
        if cards:
            places: Word = places_of(outline, lowest(cards), 0, shape)
            if places:
                play(keys, outline, move_of(lowest(cards), lowest(places), HOME), shape)
            cards = sure_to_be_safe(outline, shape) if places else cards & (cards - 1)
        elif not drop(keys, outline, shape):
            return


@cython.cfunc
@cython.nogil
@cython.inline
def drop(keys: UnpinnedKeys, outline: cython.pointer[Outline], shape: Shape) -> cython.bint:
    """Drop a card from the cells, if one has a parent on top."""
    at: At = cython.address(outline.position)
    if not at.cells.once:
        return False
    tops: Cards = 0
    column: cython.int
    for column in range(shape.columns):
        tops |= first(at.columns[column])
    dropping: Cards = at.cells.once & tops >> RANK_BITS
    if not dropping:
        return False
    kind: cython.int = highest(dropping)
    target: cython.int = 0
    best: Word = 0
    for column in range(shape.columns):  # the choice goes by the columns' cards, and not by their order
        word: Word = at.columns[column] if first(at.columns[column]) == bit(kind + RANK_BITS) else 0
        target, best = column if word > best else target, max(word, best)
    change_cells(at, -bit(kind), -1, shape)
    put(at, target, bit(kind), kind)
    return True


@cython.cfunc
@cython.nogil
@cython.inline
def change_cells(at: At, kinds: Cards, cards: cython.int, shape: Shape) -> cython.void:
    at.cells.twice += kinds
    at.cells.once = present(at.cells.twice, shape.built_by)
    at.free_cells -= cards


@cython.cfunc
@cython.nogil
@cython.inline
def lift(
    keys: UnpinnedKeys, outline: cython.pointer[Outline], column: cython.int, kinds: Cards, shape: Shape
) -> cython.void:
    """Move these kinds of a column's run to the cells. Its base is never among them."""
    kinds &= outline.position.columns[column]
    if kinds:
        outline.position.columns[column] -= kinds + count(kinds) * ONE_CARD
        change_cells(cython.address(outline.position), kinds, count(kinds), shape)


@cython.cfunc
@cython.nogil
@cython.inline
def take(
    keys: UnpinnedKeys, outline: cython.pointer[Outline], column: cython.int, kinds: Cards
) -> cython.void:
    word: Word = outline.position.columns[column] - kinds - count(kinds) * ONE_CARD
    if not run_of(word):
        before: cython.pointer[Column] = keys.columns + (outline.position.columns[column] >> SIZE_SHIFT)
        after: cython.pointer[Column] = keys.columns + keys.under[segment_of(word)]
        outline.fixed ^= before.fixed ^ after.fixed
        outline.bases ^= before.base ^ after.base
        word = after.word
        outline.position.empty_columns += word == 0
    outline.position.columns[column] = word


@cython.cfunc
@cython.nogil
@cython.inline
def put(at: At, column: cython.int, kinds: Cards, base: Word) -> cython.void:
    word: Word = at.columns[column]
    at.empty_columns -= word == 0
    at.columns[column] = (word if word else base << SEGMENT_SHIFT) + kinds + count(kinds) * ONE_CARD
