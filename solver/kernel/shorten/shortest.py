"""The search for a shortest win: A* with partial expansion (Yoshizumi, Miura and Ishida, AAAI 2000).

A position's total is the moves that led to it plus the bound on those that are left. No step lowers it. The
search stores the positions of one total after another, so each is first reached by a shortest way. For the
next total it goes back to every older position, and takes just the steps that raise it by the difference.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, DECK_SIZE, HEARTS, KINGS, RANK_BITS, Bag
from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word, bit, count, first, highest, lowest
from cython.cimports.fcq.solver.kernel.core.cards import next_up
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, STORED, WON
from cython.cimports.fcq.solver.kernel.core.hashing import scramble
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, is_won, run_of, segment_of
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.game import Game, Keys
from cython.cimports.fcq.solver.kernel.search.best_first import BestFirstSearch
from cython.cimports.fcq.solver.kernel.search.structs import BATCH, NODES_BETWEEN_CHECKS, RECENT_ANSWERS
from cython.cimports.fcq.solver.kernel.search.structs import Answer, Child, Reached
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset

BYTES_AN_ANSWER = cython.declare(uint64_t, 32)
MOST_ANSWERS_A_POSITION = cython.declare(uint64_t, 14**4)  # one for each state of the foundations
BYTES_A_STATE = cython.declare(cython.int, 14)  # besides the key, and with an eighth more for the bound


class LowerBound:
    """The fewest moves that a win could still take, besides those to the foundations.

    With one deck, a run that buries a lower card of a suit that it holds must move. Past those, the bound
    plays the game exactly as if cells were endless: the only choice left is which suit to dig for next, and
    digging costs a move for each run in the way that has not gone home. That breaks every cycle of cards that
    block each other, the measure of Paul and Helmert (SoCS 2016), over all four suits at once. The endless
    game depends only on the foundations and on which covers are in place, so its answers are remembered.

    Taking a card back costs two moves. With endless cells it gains nothing, and with two decks it frees one
    blocker at most, so the bounds hold under that rule too.
    """

    homing: Cards  # the cards that each take a move to the foundations
    blockers: list[Cards]  # for each segment, the cards that would bury their own suit on it

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.homing = game, ALL_CARDS

    def prepare(self, most_bytes: uint64_t) -> cython.int:
        """Call this for each new board."""
        segment: cython.int
        for segment in range(1, self.game.segment_count):
            self.blockers[segment] = 0
            cards: Cards = self.game.segments[segment].cards
            while cards:
                self.blockers[segment] |= (HEARTS << (lowest(cards) + RANK_BITS)) & ALL_CARDS
                cards &= cards - 1
        return 0

    def release(self) -> None:
        """Call this after each board."""

    def moves_left(self, at: At) -> cython.int:
        return 0

    def gaining_cards(self, at: At) -> Cards:
        """The bound falls only by a move of one of these, with the cards on it, now or once it is dug out."""
        return ALL_CARDS


class TwoDeckBound(LowerBound):
    def moves_left(self, at: At) -> cython.int:
        """A card may use either pile of its suit, so it blocks only once its other copy has taken one."""
        moves: cython.int = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            word: Word = at.columns[column]
            while word:
                moves += word & at.home.once & self.blockers[segment_of(word)] != 0
                word = self.game.segments[segment_of(word)].word
        return moves


class SimonBound(LowerBound):
    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.homing = game, KINGS

    def moves_left(self, at: At) -> cython.int:
        """Each card but the kings must come to lie on its own suit, and a move joins only one."""
        joins: cython.int = count(at.cells.once & ~KINGS) + count(at.cells.twice & ~KINGS)
        column: cython.int
        for column in range(self.game.shape.columns):
            word: Word = at.columns[column]
            while word:
                joins += count(run_of(word) & ~(run_of(word) >> RANK_BITS) & ~KINGS)
                word = self.game.segments[segment_of(word)].word
        return joins


class OneDeckBound(LowerBound):
    # For each segment, the covers in its column that could go home without moving: with its own, and without.
    covers: list[list[Cards]]
    debts: list[int]  # how many runs must move, from that segment down
    gaining: list[Cards]  # and the gaining cards there
    covers_over: list[Cards]  # for each card
    room: uint64_t
    recent: cython.pointer[Answer]  # a cache before the table: most steps change no cover or foundation

    def __init__(self, game: Game, budget: Budget) -> None:
        LowerBound.__init__(self, game, budget)
        self.table = TranspositionTable(budget)

    def prepare(self, most_bytes: uint64_t) -> cython.int:
        LowerBound.prepare(self, most_bytes)
        memset(self.covers_over, 0, DECK_SIZE * cython.sizeof(Cards))
        segment: cython.int
        for segment in range(1, self.game.segment_count):
            word: Word = self.game.segments[segment].word
            beneath: cython.int = segment_of(word)
            must_move: cython.int = word & self.blockers[beneath] != 0
            self.debts[segment] = self.debts[beneath] + must_move
            self.gaining[segment] = gaining_in(self, word)
            self.covers[segment][1] = self.covers[beneath][must_move]
            self.covers[segment][0] = self.covers[segment][1] | bit(self.game.segments[segment].cover)
            cards: Cards = self.game.segments[segment].cards
            while cards:
                self.covers_over[lowest(cards)] |= bit(self.game.segments[segment].cover)
                cards &= cards - 1
        memset(self.recent, 0, RECENT_ANSWERS * cython.sizeof(Answer))
        self.room = most_bytes // BYTES_AN_ANSWER
        return self.table.reset(2, self.room + MOST_ANSWERS_A_POSITION)

    def release(self) -> None:
        self.table.release()

    def moves_left(self, at: At) -> cython.int:
        moves: cython.int = 0
        covers: Cards = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            segment: cython.int = segment_of(at.columns[column])
            must_move: cython.int = at.columns[column] & self.blockers[segment] != 0
            moves += self.debts[segment] + must_move
            covers |= self.covers[segment][must_move]
        home: Cards = at.home.twice
        answer: cython.pointer[Answer] = self.recent + scramble(scramble(covers) + home) % RECENT_ANSWERS
        if answer.covers != covers or answer.home != home:
            if self.table.size > self.room:
                self.table.reset(2, self.room + MOST_ANSWERS_A_POSITION)
            answer.moves = digs_left(self, covers, home)
            answer.covers, answer.home = covers, home
        return moves + cython.cast(cython.int, answer.moves)

    def gaining_cards(self, at: At) -> Cards:
        cards: Cards = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            cards |= gaining_in(self, at.columns[column])
        return cards


@cython.cfunc
@cython.nogil
@cython.inline
def gaining_in(bound: OneDeckBound, column: Word) -> Cards:
    """The cards whose move uncovers a segment, or takes the last blocker off it.

    Any other move leaves its source's part of the bound as it was. At its target it may add a run that must
    move, which costs as much as digging for that cover could. Cards that go home cost nothing in either game.
    """
    segment: cython.int = segment_of(column)
    blockers: Cards = column & bound.blockers[segment]
    in_run: Cards = run_of(column) & -bit(highest((blockers or run_of(column)) | 1))
    return in_run | bound.gaining[segment] if segment else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def digs_left(bound: OneDeckBound, covers: Cards, home: Cards) -> cython.int:
    """The endless game's moves. A position is remembered as it comes, and again once free cards are home."""
    if not covers:
        return 0
    pair = cython.declare(Bag)
    pair.once, pair.twice = covers, home
    key: cython.pointer[Word] = cython.address(pair.once)
    hashed: Word = bound.table.locate(key)
    node: Node = bound.table.find(key, hashed)
    if node != NO_NODE:
        return bound.table.parents[node]

    moves: cython.int = DECK_SIZE
    ready: Cards = next_up(home)
    while ready and covers:
        card: Cards = first(ready)
        ready ^= card
        if not covers & bound.covers_over[lowest(card)]:
            home, covers = home | card, covers & ~card
            ready = next_up(home)
    if home != pair.twice:
        moves = digs_left(bound, covers, home)
    else:
        ready = next_up(home)
        while ready:
            card = first(ready)
            ready ^= card
            in_the_way: Cards = covers & bound.covers_over[lowest(card)]
            if count(in_the_way) < moves:
                moves = min(
                    moves, count(in_the_way) + digs_left(bound, covers & ~(in_the_way | card), home | card)
                )
    bound.table.store(key, hashed, moves)
    return moves


class ShortestSearch(BestFirstSearch):
    ends: list[int]  # for each total so far, the number of positions with at most that
    reached: cython.pointer[Reached]  # the children
    stack: cython.pointer[Reached]  # the new positions that are still to be expanded
    stacked: int
    expanded: uint64_t
    counted: uint64_t  # the positions of earlier totals, which the budget knows of

    def __init__(self, game: Game, keys: Keys, budget: Budget, bound: LowerBound) -> None:
        BestFirstSearch.__init__(self, game, keys, budget)
        self.bound, self.stack_buffer = bound, Buffer()

    def begin(self, board: bytes, weights: object) -> cython.int:
        """The bound must have been prepared for the same board."""
        self.game.begin_proof(board, weights, cython.address(self.root))
        self.keys.prepare()
        self.ends, self.child_count, self.stacked = [], 0, 0
        return self.table.reset(self.keys.words, self.budget.room(bytes_a_state(self)))

    def deepen(self) -> cython.int:
        """Store all positions of the next total. The first is that of the start."""
        self.counted, self.budget.phase = self.table.size, "proving"
        self.table.limit(self.counted + self.budget.room(bytes_a_state(self)))
        try:
            return explore(self)
        finally:
            self.ends.append(self.table.size)
            self.budget.states += self.table.size - self.counted
            self.budget.bytes_held = self.table.size * bytes_a_state(self)

    def release(self) -> None:
        self.table.release()
        self.stack_buffer.release()
        self.budget.bytes_held = 0


@cython.cfunc
def bytes_a_state(search: ShortestSearch) -> uint64_t:
    return (search.keys.words * cython.sizeof(Word) + BYTES_A_STATE) * 8 // 7


@cython.cfunc
@cython.exceptval(-1)
def explore(search: ShortestSearch) -> cython.int:
    if not search.ends:
        search.reached.position = search.root
        search.reached.moves_left = search.bound.moves_left(cython.address(search.root))
        add_child(search, 0)
    end: Node = search.table.size
    rise: cython.int
    start: Node
    for rise, start in enumerate(reversed([0, *search.ends][:-1]), 1):
        with cython.nogil:
            ending: cython.int = go_back(search, start, end, rise)
        if ending != EXHAUSTED:
            return ending
        end = start
    with cython.nogil:
        return follow_children(search)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def go_back(search: ShortestSearch, start: Node, end: Node, rise: cython.int) -> cython.int:
    """Expand the positions of one earlier total again, from the last."""
    older = cython.declare(Reached)
    at: At = cython.address(older.position)
    older.node = end
    while older.node > start:
        older.node -= 1
        search.keys.unpack(search.table.key_of(older.node), at)
        older.moves_left = search.bound.moves_left(at)
        expand(search, cython.address(older), rise)
        if search.child_count >= BATCH:
            ending: cython.int = follow_children(search)
            if ending != EXHAUSTED:
                return ending
    return EXHAUSTED


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def follow_children(search: ShortestSearch) -> cython.int:
    """Store the children, and depth-first all that they lead to at the same total."""
    while search.child_count:
        ending: cython.int = store_children(search)
        if ending != GOING_ON:
            return ending
        while search.stacked and search.child_count < BATCH:
            search.stacked -= 1
            expand(search, search.stack + search.stacked, 0)
    return EXHAUSTED


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def expand(search: ShortestSearch, parent: cython.pointer[Reached], rise: cython.int) -> cython.int:
    """Take the steps that raise the total by just so much."""
    search.expanded += 1
    if search.expanded % NODES_BETWEEN_CHECKS == 0:
        search.budget.check_with(search.table.size - search.counted)
    at: At = cython.address(parent.position)
    index: cython.int
    for index in range(search.game.list_costed(at, search.steps, search.bound.gaining_cards(at), rise)):
        child: cython.pointer[Reached] = search.reached + search.child_count
        memcpy(cython.address(child.position), at, search.game.position_bytes)
        search.game.play(cython.address(child.position), search.steps[index].move)
        child.moves_left = search.bound.moves_left(cython.address(child.position))
        change: cython.int = search.steps[index].score + child.moves_left - parent.moves_left
        if change == rise:
            add_child(search, parent.node)
        elif change < 0:
            with cython.gil:
                raise RuntimeError("the lower bound fell by more than a step's moves")
    return 0


@cython.cfunc
@cython.nogil
@cython.inline
def add_child(search: ShortestSearch, parent: Node) -> cython.void:
    """Take the next of `reached` into the batch."""
    at: At = cython.address(search.reached[search.child_count].position)
    if CHECKS_POSITIONS:
        search.game.check(at)
    key: cython.pointer[Word] = search.child_keys + search.child_count * search.keys.words
    search.keys.pack(at, key)
    child: cython.pointer[Child] = search.children + search.child_count
    child.hashed, child.parent = search.table.locate(key), parent
    search.child_count += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def store_children(search: ShortestSearch) -> cython.int:
    waiting: cython.int = search.child_count
    search.child_count = 0
    size: cython.size_t = (search.stacked + waiting) * cython.sizeof(Reached)
    search.stack = cython.cast(cython.pointer[Reached], search.stack_buffer.reserve(size))
    index: cython.int
    for index in range(waiting):
        search.table.fetch_match(search.children[index].hashed)
    for index in range(waiting):
        key: cython.pointer[Word] = search.child_keys + index * search.keys.words
        result: cython.int = search.table.store(
            key, search.children[index].hashed, search.children[index].parent
        )
        if result == FULL:
            return GAVE_UP
        if result == STORED:
            if is_won(cython.address(search.reached[index].position)):
                search.recall_line(search.table.size - 1)
                return WON
            search.reached[index].node = search.table.size - 1
            search.stack[search.stacked] = search.reached[index]
            search.stacked += 1
    return GOING_ON
