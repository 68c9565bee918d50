"""Turns a win into a short one, and then into a shortest one. A limit leaves the best so far."""

from contextlib import suppress

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, Cards, Word, bit, count, next_up
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, KNOWN, WON
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, NO_NODE, TAKEN_BACK, Node, Step, card_of
from cython.cimports.fcq.solver.kernel.core.moves import target_of
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, Position, is_won
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.game import Game, Keys
from cython.cimports.fcq.solver.kernel.referee import Referee
from cython.cimports.fcq.solver.kernel.search.best_first import BestFirstSearch, Search
from cython.cimports.fcq.solver.kernel.search.structs import Homeward
from cython.cimports.fcq.solver.kernel.shorten.shortest import LowerBound, ShortestSearch
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint64_t
from cython.cimports.libc.string import memcpy

from fcq.solver.kernel.core.budget import LimitReachedError
from fcq.solver.model.rules import Rules

BYTES_A_STATE = cython.declare(cython.int, 20)  # besides the key, and with an eighth more for the bound
NODES_BETWEEN_CHECKS = cython.declare(cython.int, 256)
GUIDE_WEIGHT = cython.declare(cython.int, 1000)  # what a move left in the guide adds to a score
NARROW = cython.declare(uint64_t, 32)
# Rough sizes, to fit a beam to the limits.
STATES_A_POSITION = cython.declare(uint64_t, 8)
ROOM_A_STATE = cython.declare(uint64_t, 128)
MOST_GUIDED_BEAMS = cython.declare(cython.int, 4)
STATES_A_WIDTH = cython.declare(uint64_t, 200)  # that a proof has stored, for the beams between its totals
LONGEST_GUIDE = cython.declare(cython.int, 60_000)  # a beam's anchors have 16 bits


class BeamSearch(BestFirstSearch):
    """A beam search for short wins, with a ply of positions for each move. Moves to the foundations are free.

    Positions that the bound shows to be too slow are dropped, and only the most promising of each ply go on.
    A guide is a known win: positions that left it last are then favoured, which finds its short cuts even
    where a free search would get lost.
    """

    moves: cython.pointer[Step]  # of the node being expanded
    guide: TranspositionTable  # the positions of a known win, each with its moves left in place of a parent
    anchors: cython.pointer[uint16_t]  # for each node, the moves left where it was last on the guide
    depth: int
    most_moves: int
    par: int  # the last ply's best score, which keeps scores within the frontier's range

    def __init__(self, game: Game, keys: Keys, budget: Budget, bound: LowerBound, bound_weight: int) -> None:
        BestFirstSearch.__init__(self, game, keys, budget)
        self.bound, self.guide, self.anchor_buffer = bound, TranspositionTable(budget), Buffer()
        self.bound_weight = bound_weight  # what each move that the bound sees adds to a score

    def run_beam(self, width: uint64_t, most_moves: cython.int, is_guided: cython.bint) -> cython.int:
        """Look for a win of at most so many moves."""
        self.most_moves, self.is_guided, self.depth = most_moves, is_guided, 0
        self.frontier.clear(2)
        self.budget.phase = "shortening"
        key_bytes: uint64_t = self.keys.words * cython.sizeof(Word)
        self.table.reset(self.keys.words, self.budget.room((key_bytes + BYTES_A_STATE) * 8 // 7))
        try:
            with cython.nogil:
                return explore(self, width)
        finally:
            self.budget.states += self.table.size
            self.table.release()
            self.frontier.buffer.release()
            self.anchor_buffer.release()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def explore(search: BeamSearch, width: uint64_t) -> cython.int:
    root: At = cython.address(search.root)
    search.par = score_of(search, root, search.bound.moves_left(root), search.most_moves)
    ending: cython.int = reach(search, root, 0, search.most_moves + 1)
    start: uint64_t = 0
    index: uint64_t
    while ending == GOING_ON and start < search.table.size:
        size: uint64_t = search.table.size - start
        level: cython.int = search.depth % 2
        search.depth += 1
        search.par += search.frontier.best_score(level)
        for index in range(min(size, width)):
            if index % NODES_BETWEEN_CHECKS == 0:
                search.budget.check_with(search.table.size)
            ending = expand(search, search.frontier.pop(level))
            if ending != GOING_ON:
                return ending
        search.frontier.clear_level(level)
        start += size
    return EXHAUSTED if ending == GOING_ON else ending


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def expand(search: BeamSearch, node: Node) -> cython.int:
    position = cython.declare(Position)
    child = cython.declare(Position)
    search.keys.unpack(
        search.table.keys + cython.cast(uint64_t, node) * search.keys.words, cython.address(position)
    )
    anchor: cython.int = search.anchors[node] if search.is_guided else 0
    cards: Cards = ALL_CARDS
    if search.depth + search.bound.moves_left(cython.address(position)) > search.most_moves:  # none to spare
        cards = search.bound.gaining_cards(cython.address(position))
    index: cython.int
    for index in range(search.game.list_steps(cython.address(position), search.moves)):
        if target_of(search.moves[index].move) != HOME and cards & bit(card_of(search.moves[index].move)):
            memcpy(cython.address(child), cython.address(position), search.game.position_bytes)
            search.game.play(cython.address(child), search.moves[index].move)
            ending: cython.int = reach(search, cython.address(child), node, anchor)
            if ending != GOING_ON:
                return ending
    return GOING_ON


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def reach(search: BeamSearch, at: At, parent: Node, anchor: cython.int) -> cython.int:
    """Add a position to the next ply, and with it all that free moves lead to."""
    moves_left: cython.int = search.bound.moves_left(at)
    if search.depth + moves_left > search.most_moves:
        return GOING_ON
    key: cython.pointer[Word] = search.child_keys
    if CHECKS_POSITIONS:
        search.game.check(at)
    search.keys.pack(at, key)
    hashed: Word = search.table.locate(key)
    result: cython.int = search.table.store(key, hashed, parent)
    if result == KNOWN:
        return GOING_ON
    if result == FULL:
        return GAVE_UP
    node: Node = search.table.size - 1
    if is_won(at):
        search.recall_line(node)
        return WON

    if search.is_guided:
        mark: Node = search.guide.find(key, hashed)
        if mark != NO_NODE:
            anchor = min(anchor, cython.cast(cython.int, search.guide.parents[mark]))
        size: cython.size_t = search.table.size * cython.sizeof(uint16_t)
        search.anchors = cython.cast(cython.pointer[uint16_t], search.anchor_buffer.reserve(size))
        search.anchors[node] = anchor
    search.frontier.reserve(search.table.size)
    search.frontier.push(search.depth % 2, score_of(search, at, moves_left, anchor) - search.par, node)
    if (at.tops.once | at.cells.once) & (next_up(at.home.once) | next_up(at.home.twice)):
        return send_cards_home(search, at, node, anchor)
    return GOING_ON


@cython.cfunc
@cython.nogil
@cython.inline
def score_of(search: BeamSearch, at: At, moves_left: cython.int, anchor: cython.int) -> cython.int:
    return (
        search.game.estimate(at) + moves_left * search.bound_weight + search.is_guided * anchor * GUIDE_WEIGHT
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def send_cards_home(search: BeamSearch, at: At, node: Node, anchor: cython.int) -> cython.int:
    homeward = cython.declare(Homeward)
    child = cython.declare(Position)
    size: cython.int = search.game.list_homeward(at, search.steps)
    index: cython.int
    for index in range(size):
        homeward.moves[index] = search.steps[index].move
    for index in range(size):
        memcpy(cython.address(child), at, search.game.position_bytes)
        search.game.play(cython.address(child), homeward.moves[index])
        ending: cython.int = reach(search, cython.address(child), node, anchor)
        if ending != GOING_ON:
            return ending
    return GOING_ON


class Shortener:
    board: bytes
    best: bytes  # packed moves
    free_moves: int  # those to the foundations, which every win has
    lower_bound: int  # no win has fewer moves

    def __init__(
        self, beam: BeamSearch, shortest: ShortestSearch, weights: object, width: int, rules: Rules
    ) -> None:
        self.beam, self.shortest, self.game, self.budget = beam, shortest, beam.game, beam.budget
        self.weights, self.width, self.referee = weights, width, Referee(rules)

    def run(self, board: bytes, win: bytes | None, proves: bool) -> tuple[bytes | None, int]:
        """The shortest win that the limits allow, and a lower bound. With no win, only the bound."""
        begin(self, board)
        if win is None:
            return None, self.lower_bound
        self.best = win
        try:
            with suppress(LimitReachedError, MemoryError):
                shorten(self)
                if proves:
                    prove(self)
        finally:  # a poll may raise, and the next board must have all the memory
            self.beam.bound.release()
            self.shortest.release()
        return self.best, self.lower_bound


@cython.cfunc
@cython.exceptval(-1)
def begin(shortener: Shortener, board: bytes) -> cython.int:
    game: Game = shortener.game
    beam: BeamSearch = shortener.beam
    shortener.board = board
    game.set_up(cython.cast(cython.p_uchar, board))
    game.use_weights(shortener.weights)
    beam.keys.prepare()
    beam.bound.prepare(shortener.budget.max_memory // 8)
    beam.root = game.start
    game.settle(cython.address(beam.root))
    homing: Cards = beam.bound.homing
    shortener.free_moves = count(homing & ~game.start.home.once) + count(homing & ~game.start.home.twice)
    shortener.lower_bound = shortener.free_moves + beam.bound.moves_left(cython.address(beam.root))
    return 0


@cython.cfunc
@cython.exceptval(-1)
def shorten(shortener: Shortener) -> cython.int:
    # Narrow beams first: they leave a gain if a limit cuts in, and their win prunes the wide ones.
    if shortener.width > NARROW:
        refine(shortener, NARROW)
    moves: uint64_t = len(shortener.best) // 2 - shortener.free_moves + 1
    fitting: uint64_t = shortener.budget.room(ROOM_A_STATE) // (moves * STATES_A_POSITION) + 1
    return refine(shortener, min(shortener.width, fitting))


@cython.cfunc
@cython.exceptval(-1)
def prove(shortener: Shortener) -> cython.int:
    """Raise the lower bound a move at a time, until it meets the best win."""
    shortest: ShortestSearch = shortener.shortest
    shortest.begin(shortener.board, shortener.weights)
    while shortener.lower_bound < len(shortener.best) // 2:
        if keep_win(shortener, shortest, shortest.deepen()):
            break
        shortener.lower_bound += 1
        # A beam costs far less than the next total, and spares the last one if it finds a shortest win.
        width: uint64_t = shortest.table.size // STATES_A_WIDTH
        if width > 2 * shortener.width:
            improve(shortener, width, False)
    return 0


@cython.cfunc
@cython.exceptval(-1)
def refine(shortener: Shortener, width: uint64_t) -> cython.int:
    """One free beam, and then guided ones for as long as they gain."""
    improve(shortener, width, False)
    for _ in range(MOST_GUIDED_BEAMS):
        if len(shortener.best) // 2 > LONGEST_GUIDE or not improve(shortener, width // 4 + 1, True):
            break
    return 0


@cython.cfunc
@cython.exceptval(-1)
def improve(shortener: Shortener, width: uint64_t, is_guided: cython.bint) -> cython.int:
    """Look for a shorter win than the best, and say whether there was one."""
    length: cython.int = len(shortener.best) // 2
    if length <= shortener.lower_bound:
        return False
    if is_guided:
        follow_best(shortener)
    beam: BeamSearch = shortener.beam
    return keep_win(shortener, beam, beam.run_beam(width, length - 1 - shortener.free_moves, is_guided))


@cython.cfunc
@cython.exceptval(-1)
def keep_win(shortener: Shortener, search: Search, ending: cython.int) -> cython.int:
    """Say whether a search that ended so has a shorter win. A beam counts a card taken back as one move."""
    if ending == GAVE_UP:
        raise shortener.budget.limit_reached()
    if ending != WON:
        return False
    moves: bytes = search.winning_moves()
    if len(moves) >= len(shortener.best):
        return False
    shortener.best = moves
    return True


@cython.cfunc
@cython.exceptval(-1)
def follow_best(shortener: Shortener) -> cython.int:
    """Make the best win the beam's guide."""
    beam: BeamSearch = shortener.beam
    length: cython.int = len(shortener.best) // 2
    cards = bytearray(length)
    moves: cython.pointer[uint8_t] = cython.cast(cython.p_uchar, shortener.best)
    if not shortener.referee.wins(
        cython.cast(cython.p_uchar, shortener.board), moves, length, cython.cast(cython.p_uchar, cards)
    ):
        return 0  # the engine will report it
    beam.guide.reset(beam.keys.words, length)
    position: Position = shortener.game.start
    quiet = cython.declare(Position)
    at: At = cython.address(quiet)
    key: cython.pointer[Word] = beam.child_keys
    left: cython.int = length - shortener.free_moves
    index: cython.int
    for index in range(length):
        move: cython.int = moves[2 * index] | moves[2 * index + 1] << 8
        target: cython.int = (move & ~TAKEN_BACK) >> 9
        source: cython.int = HOME if move & TAKEN_BACK else min(move & 31, CELL)
        shortener.game.move_cards(
            cython.address(position), cards[index], source, HOME if target == HOME else min(target, CELL)
        )
        left -= target != HOME
        quiet = position
        shortener.game.settle(at)
        beam.keys.pack(at, key)
        beam.guide.store(key, beam.guide.locate(key), left)
    return 0
