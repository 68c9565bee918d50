"""The counting relaxation, for one deck: the easiest game of all. If it is lost, so is the real one.

A card is fixed while it lies where no move could put it: under a column's run, as a cover, or on the table
where it may not fill an empty column. A position of this game is only the set of fixed cards. All the others
are loose, and may be arranged at will. One is stuck if a lower card of its suit is fixed; any other may
also be home. A step takes a column's highest fixed card off it. It is allowed if, at that moment, this card
and the stuck ones can all have a place: on a parent, in a cell or in a column with no fixed card.

Why no real win is lost:

1. Spell a real win out as moves of single cards; only an unlimited run need move as one. No move fixes a
   card, and the win leaves none fixed. Just after a move that takes a fixed card off its column, the real
   position has a place for that card and for each stuck one. The card's old column holds none of them, and
   nothing lies on the card unless runs are unlimited. So that step is allowed, and these steps win.
2. A fixed card is taken off at once, allowed or not, if no later step can be the worse for it. Take any win,
   leave that card's step out, and keep the places that the earlier steps found:
   - If neither it, its children nor its grandchildren have a lower card fixed, then nor has any card that
     could lie on it. They all go home.
   - Built by suit and with no cells, if it is stuck and its parent is loose, that parent is stuck in a column
     and has nothing on it. The card goes there, with whatever lay on it.
   Either way its column only gains a place, and no more cards are stuck.

Steps only ever free cards, so the search meets no cycle.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, KINGS, RANK_BITS, SUIT, Cards, Word, bit
from cython.cimports.fcq.solver.kernel.core.cards import count, first, higher_in_suit, highest, lowest
from cython.cimports.fcq.solver.kernel.core.cards import parents, suit_of, twins, whole_ranks
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, WON
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node
from cython.cimports.fcq.solver.kernel.core.position import Segment, fixed_base, fixed_in, segment_of
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.freecell.structs import Count, Fixture, Options
from cython.cimports.fcq.solver.kernel.games.freecell.tallies import next_marks, places_on, tally
from cython.cimports.fcq.solver.kernel.games.freecell.tallies import tally_from_the_end
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.search.structs import ALIVE, DEAD, NODES_BETWEEN_CHECKS
from cython.cimports.libc.stdint import uint64_t

BYTES_A_STATE = cython.declare(uint64_t, 8 + 4 + 7)  # a key, a mark, and slots at least 4/7 full


class Counting:
    """Says of any position whether it is alive in this relaxation, and remembers."""

    fixtures: cython.pointer[Fixture]  # for each card that can be a column's highest fixed one
    dealt: list[Cards]  # each column's fixed cards at the start
    top_by_height: list[list[Cards]]  # the highest of them, by how many are left

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget, self.table = game, budget, TranspositionTable(budget)
        self.shape, self.cells = game.shape, game.cell_count
        self.table.is_tight = True

    def begin(self) -> cython.int:
        """Start afresh, on the board that the game has been set up for."""
        segments: cython.pointer[Segment] = self.game.segments
        fillers: Cards = self.shape.fillers
        column: cython.int
        for column in range(self.shape.columns):
            word: Word = self.game.start.columns[column]
            self.dealt[column] = fixed_in(word, fillers, segments)
            while fixed_base(word, fillers):
                top: Cards = fixed_base(word, fillers)
                under: cython.pointer[Segment] = segments + segment_of(word)
                word = under.word
                fixture: cython.pointer[Fixture] = self.fixtures + lowest(top)
                fixture.beneath, fixture.next_top, fixture.height = (
                    under.cards,
                    fixed_base(word, fillers),
                    under.height,
                )
                fixture.freed = (top | under.cards) & ~fixed_in(word, fillers, segments)
                self.top_by_height[column][under.height + 1] = top
        return self.table.reset(1, DEAD)

    def bytes_held(self) -> uint64_t:
        return self.table.size * BYTES_A_STATE

    def judge(self, fixed: Cards) -> cython.int:
        """WON if a position is alive and EXHAUSTED if it is dead. After GAVE_UP, a later turn goes on."""
        tops: Cards = 0
        column: cython.int
        for column in range(self.shape.columns):
            tops |= self.top_by_height[column][count(fixed & self.dealt[column])]
        return search(self, fixed, tops)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def search(counting: Counting, fixed: Cards, tops: Cards) -> cython.int:
    """`tops` are the highest fixed card of each column that has one."""
    fixture: cython.pointer[Fixture]
    going: Cards
    while going := tops & harmless_to_free(counting, fixed):
        fixture = counting.fixtures + lowest(going)
        fixed, tops = fixed & ~fixture.freed, tops ^ first(going) ^ fixture.next_top
    if not fixed:
        return WON
    key: Word = fixed
    hashed: Word = counting.table.locate(cython.address(key))
    node: Node = counting.table.find(cython.address(key), hashed)
    if node != NO_NODE:
        return WON if counting.table.parents[node] == ALIVE else EXHAUSTED

    options = cython.declare(Options)
    list_steps(counting, fixed, tops, cython.address(options))
    ending: cython.int = EXHAUSTED
    while ending == EXHAUSTED and options.size:
        card: cython.int = take_best(cython.address(options))
        fixture = counting.fixtures + card
        ending = search(counting, fixed & ~fixture.freed, tops ^ bit(card) ^ fixture.next_top)

    if ending == GAVE_UP or not counting.budget.spare():
        return GAVE_UP
    if counting.table.store(cython.address(key), hashed, ALIVE if ending == WON else DEAD) == FULL:
        return GAVE_UP
    counting.budget.states += 1
    if counting.table.size % NODES_BETWEEN_CHECKS == 0:
        counting.budget.check()
    return ending


@cython.cfunc
@cython.nogil
@cython.inline
def harmless_to_free(counting: Counting, fixed: Cards) -> Cards:
    """Part 2 of the argument."""
    blocked: Cards = higher_in_suit(fixed)
    if counting.shape.built_by != SUIT:
        over_blocked: Cards = parents(blocked, counting.shape.built_by)
        return ~(blocked | over_blocked | parents(over_blocked, counting.shape.built_by))
    if counting.cells:
        return ~blocked
    stuck: Cards = blocked & ~fixed
    # A card with a child on it could not really move, so freeing it would hide most losses.
    return ~blocked | (stuck >> RANK_BITS & ~(stuck << RANK_BITS))


@cython.cfunc
@cython.nogil
@cython.inline
def list_steps(
    counting: Counting, fixed: Cards, tops: Cards, options: cython.pointer[Options]
) -> cython.void:
    blocked: Cards = higher_in_suit(fixed)
    loose: Cards = ALL_CARDS & ~fixed
    wanted: Cards = parents(loose & blocked, counting.shape.built_by)
    columns: cython.int = counting.shape.columns - count(tops)
    placed: Cards = with_runs_on(tops, loose) >> RANK_BITS
    options.size = 0
    cards: Cards = tops
    while cards:
        card: Cards = first(cards)
        cards ^= card
        if counting.shape.built_by == SUIT:
            cells: cython.int = cells_by_suit(counting, fixed, card, loose & blocked, placed, columns)
        else:
            cells = cells_with_twins(counting, tops, card, loose, blocked, columns)
        fixture: cython.pointer[Fixture] = counting.fixtures + lowest(card)
        score: cython.int = (
            4 * cells
            + fixture.height
            - 2 * count((card | fixture.beneath) & ~blocked)
            - 2 * (fixture.next_top & ~blocked != 0)
            - count((fixture.next_top | fixture.beneath) & wanted)
        )
        options.scored[options.size] = score * 64 + lowest(card)
        options.size += cells <= counting.cells


@cython.cfunc
@cython.nogil
@cython.inline
def take_best(options: cython.pointer[Options]) -> cython.int:
    best: cython.int = options.scored[0] * 32
    index: cython.int
    for index in range(1, options.size):
        best = min(best, options.scored[index] * 32 + index)
    options.size -= 1
    options.scored[best & 31] = options.scored[options.size]
    return best >> 5 & 63


@cython.cfunc
@cython.nogil
@cython.inline
def with_runs_on(cards: Cards, loose: Cards) -> Cards:
    """Some cards, and the loose ones that can be built down from them by suit."""
    doubling: cython.int
    for doubling in range(4):
        cards |= loose & (cards >> (RANK_BITS << doubling))
        loose &= loose >> (RANK_BITS << doubling)
    return cards


@cython.cfunc
@cython.nogil
@cython.inline
def cells_by_suit(
    counting: Counting, fixed: Cards, card: Cards, stuck: Cards, placed: Cards, columns: cython.int
) -> cython.int:
    """The fewest cells for a step, or some number that is enough. `placed` are the cards with a parent free.

    Each card has one parent, so the cards that lack a place form runs, and the longest get the columns.
    """
    lower: Cards = suit_of(lowest(card)) & (card - 1)
    on_card: Cards = lower & -(2 * bit(highest(fixed & lower)))  # a card that is not stuck was harmless
    leaf: Cards = card
    if counting.shape.unlimited:
        leaf, on_card = 0, 0 if card & placed else on_card
    homeless: Cards = ((stuck | card) & ~placed) | on_card
    cells: cython.int = count(homeless)
    if columns and cells > counting.cells:
        row: Cards = homeless & ~((homeless & ~leaf) >> RANK_BITS) & counting.shape.fillers
        while row:  # the first card of each run, then the second, and so on
            cells -= min(count(row), columns)
            row = (row & ~leaf) >> RANK_BITS & homeless
    return cells


@cython.cfunc
@cython.nogil
@cython.inline
def cells_with_twins(
    counting: Counting, tops: Cards, card: Cards, loose: Cards, blocked: Cards, columns: cython.int
) -> cython.int:
    """Like `cells_by_suit`. Twins build alike, so only their numbers matter."""
    built_by: cython.int = counting.shape.built_by
    numbers = cython.declare(Count)
    numbers.tops = tally_from_the_end(tops ^ card, built_by)
    numbers.hosts = tally(loose | card if counting.shape.unlimited else loose, built_by)
    numbers.guests = tally((loose | card) & blocked, built_by)
    return cells_beside(counting, cython.address(numbers), 0, columns, ALL_CARDS)


@cython.cfunc
@cython.nogil
def cells_beside(
    counting: Counting, numbers: cython.pointer[Count], places: Cards, columns: cython.int, kinds: Cards
) -> cython.int:
    """`places` tallies those that cards of each kind have so far. Empty columns are given from the top down.

    Each place for a loose card makes one for its children. A column is given only to a kind that lacks a
    place, or to a king: any other card that took it could as well leave it to its child.
    """
    built_by: cython.int = counting.shape.built_by
    more: Cards
    while more := places_on(numbers.tops | (places & numbers.hosts), built_by) & ~places:
        places |= more
    homeless: Cards = numbers.guests & ~places
    if not columns or count(homeless) <= counting.cells:
        return count(homeless)
    kinds &= counting.shape.fillers & (homeless | (numbers.hosts & KINGS))
    choices: Cards = kinds & next_marks(places, built_by)
    while choices:
        mark: Cards = bit(highest(choices))
        choices ^= mark
        later: Cards = (mark - 1) | twins(mark, built_by)
        if count(homeless & ~(later | whole_ranks(mark))) > counting.cells:
            break
        cells: cython.int = cells_beside(counting, numbers, places | mark, columns - 1, later)
        if cells <= counting.cells:
            return cells
    return count(homeless)
