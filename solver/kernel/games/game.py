"""One board under one set of rules, as the search sees it. Each family of games adds its own moves."""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    ALL_CARDS,
    KINGS,
    RANK_BITS,
    SUIT,
    Bag,
    Cards,
    Word,
    add,
    below_rank,
    bit,
    children,
    count,
    first,
    highest,
    parents,
    rank_of,
    remove,
    suit_of,
)
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, target_of
from cython.cimports.fcq.solver.kernel.core.position import (
    GAP,
    MAX_COLUMNS,
    SEGMENT_SHIFT,
    At,
    Position,
    Segment,
    Shape,
    put,
    run_of,
    run_size,
    segment_of,
    take,
)
from cython.cimports.fcq.solver.kernel.games.recorder import MoveRecorder
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.stdlib import abort
from cython.cimports.libc.string import memcpy, memset

from fcq.solver.model.rules import BUILT_BY, Rules


class Game:
    shape: Shape
    start: Position
    segments: cython.pointer[Segment]
    first_cells: cython.pointer[uint8_t]
    bottom_segment: list[int]  # each column's segments are numbered upwards from here
    twins_by: int  # which cards play alike: those of a colour or a rank, or by SUIT none
    seed: int  # of the noise in the segments' costs, by which the same weights search another way; or 0

    def __init__(self, rules: Rules) -> None:
        self.shape.decks, self.shape.columns, self.cell_count = rules.decks, rules.columns, rules.cells
        self.shape.built_by = BUILT_BY.index(rules.built_by)
        self.shape.unlimited, self.shape.takes_back = rules.sequence_move == "unlimited", rules.take_back
        self.shape.fillers = {"any": ALL_CARDS, "kings": KINGS, "none": 0}[rules.empty_filled_by]
        self.position_bytes = cython.sizeof(Position) - (MAX_COLUMNS - rules.columns) * cython.sizeof(Word)
        self.recorder = MoveRecorder()
        self.is_recording = False
        self.twins_by = SUIT

    def set_up(self, board: cython.pointer[cython.const[uint8_t]]) -> None:
        """Set `start` and `segments` from a packed board, which must have been checked."""
        index: cython.int
        at: At = cython.address(self.start)
        memset(at, 0, cython.sizeof(Position))
        at.home.once = ALL_CARDS if self.shape.decks == 1 else 0
        for index in range(4 * self.shape.decks):
            add(cython.address(at.home), suit_of(index) & below_rank(board[index]))
        board += 4 * self.shape.decks

        for index in range(self.cell_count):
            self.first_cells[index] = board[index]
            if board[index] == GAP:
                at.free_cells += 1
            else:
                add(cython.address(at.cells), bit(board[index]))
        board += self.cell_count

        self.segment_count = 1
        for index in range(self.shape.columns):
            self.bottom_segment[index] = self.segment_count
            board += 1 + set_up_column(self, index, board)
        self.bottom_segment[self.shape.columns] = self.segment_count
        at.segments_left = self.segment_count - 1

    def begin_proof(self, board: bytes, weights: object, root: At) -> cython.int:
        """Set up a board with these weights, and give its settled start."""
        self.set_up(cython.cast(cython.p_uchar, board))
        self.use_weights(weights)
        memcpy(root, cython.address(self.start), cython.sizeof(Position))
        self.settle(root)
        return 0

    def move_cards(self, at: At, card: cython.int, source: cython.int, target: cython.int) -> None:
        """Make one legal move: a card, and all that lies on it."""
        cards: Cards = bit(card)
        if source == CELL:
            remove(cython.address(at.cells), cards)
            at.free_cells += 1
        elif source == HOME:
            remove(cython.address(at.home), cards)
        else:
            cards = at.columns[source] & below_rank(rank_of(card) + 1)
            take(at, source, cards, self.segments)
        if target == HOME:
            add(cython.address(at.home), cards)
        elif target == CELL:
            add(cython.address(at.cells), cards)
            at.free_cells -= 1
        else:
            put(at, target, cards)
        if self.is_recording:
            self.recorder.note(card, run_size(cards), source, target)

    def record_line(self, line: cython.pointer[Move], length: cython.size_t) -> bytes:
        """Spell a line of the search's steps out as packed moves."""
        step: cython.size_t
        position: Position = self.start
        self.recorder.begin(self.first_cells, self.cell_count)
        self.is_recording = True
        try:
            self.recorder.make_room()
            self.settle(cython.address(position))
            for step in range(length):
                self.recorder.make_room()
                self.play(cython.address(position), line[step])
        finally:
            self.is_recording = False
        return self.recorder.finish()

    def is_consistent(self, at: At) -> cython.bint:
        """Whether every card is there, every run is in sequence, and the totals agree with the columns."""
        seen: Bag = at.home
        tops = cython.declare(Bag)
        tops.once = tops.twice = 0
        is_sound: cython.bint = add_new(cython.address(seen), at.cells.once)
        is_sound &= add_new(cython.address(seen), at.cells.twice)
        empty: cython.int = 0
        covered: cython.int = 0
        column: cython.int
        for column in range(self.shape.columns):
            word: Word = at.columns[column]
            add(cython.address(tops), first(word))
            empty += word == 0
            while word:
                is_sound &= is_run(self, word) and add_new(cython.address(seen), run_of(word))
                covered += segment_of(word) != 0
                word = self.segments[segment_of(word)].word
        in_cells: cython.int = count(at.cells.once) + count(at.cells.twice)
        return (
            is_sound
            and seen.twice == ALL_CARDS
            and not (at.home.twice >> RANK_BITS) & ~at.home.twice
            and tops.once == at.tops.once
            and tops.twice == at.tops.twice
            and empty == at.empty_columns
            and covered == at.segments_left
            and 0 <= at.free_cells == self.cell_count - in_cells
        )

    def check(self, at: At) -> None:
        """The searches call this on each position, in a build that has CHECKS_POSITIONS."""
        if not self.is_consistent(at):
            abort()

    def use_weights(self, weights: object) -> cython.int:
        """Score this board's steps by these weights from now on, in a game that goes by such weights."""
        return 0

    def estimate(self, at: At) -> cython.int:
        """An estimate of the work left, on the scale of the steps' scores."""
        return 0

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """Write out and count the steps from a settled position."""
        return 0

    def list_homeward(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """Only the steps to the foundations."""
        size: cython.int = 0
        index: cython.int
        for index in range(self.list_steps(at, steps)):
            steps[size] = steps[index]
            size += target_of(steps[index].move) == HOME
        return size

    def list_costed(
        self, at: At, steps: cython.pointer[Step], gaining: Cards, spare: cython.int
    ) -> cython.int:
        """The steps, scored by their moves besides those to the foundations.

        A step may be left out if more than `spare` of those are moves of cards that are not `gaining`.
        """
        size: cython.int = self.list_steps(at, steps)
        index: cython.int
        for index in range(size):
            steps[index].score = target_of(steps[index].move) != HOME
        return size

    def fingerprint(self, at: At, before: At, move: Move) -> Word:
        """What a blind search knows a position by, after this move from that one."""
        return blind_fingerprint(at, self.shape.columns, self.twins_by)

    def play(self, at: At, move: Move) -> None:
        """Take a step, and settle."""

    def settle(self, at: At) -> None:
        """Make the forced moves: those that cannot lose the game."""


@cython.cfunc
@cython.nogil
def add_new(bag: cython.pointer[Bag], cards: Cards) -> cython.bint:
    """Add cards, and say whether none was there twice already."""
    had_room: cython.bint = bag[0].twice & cards == 0
    add(bag, cards)
    return had_room


@cython.cfunc
@cython.nogil
def is_run(game: Game, word: Word) -> cython.bint:
    """Whether a column's run is in sequence, from the cover of its segment if it has one."""
    run: Cards = run_of(word)
    if not run or (segment_of(word) and highest(run) != game.segments[segment_of(word)].cover):
        return False
    return count(run) == run_size(run) and run & children(run, game.shape.built_by) == run ^ bit(highest(run))


@cython.cfunc
def set_up_column(game: Game, column: cython.int, cards: cython.pointer[cython.const[uint8_t]]) -> cython.int:
    word: Word = 0
    so_far: Cards = 0
    height: cython.int = 0
    while cards[height] != GAP:
        card: Cards = bit(cards[height])
        if word and not first(word) & parents(card, game.shape.built_by):
            segment: cython.pointer[Segment] = game.segments + game.segment_count
            segment[0].word, segment[0].cards, segment[0].height = word, so_far, height
            segment[0].cover, segment[0].column = cards[height], column
            word = cython.cast(Word, game.segment_count) << SEGMENT_SHIFT
            game.segment_count += 1
        word |= card
        so_far |= card
        height += 1
    game.start.columns[column] = word
    game.start.empty_columns += word == 0
    add(cython.address(game.start.tops), first(word))
    return height
