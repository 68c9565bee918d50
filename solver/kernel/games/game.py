"""What a search needs of any family of games: the game itself, its keys, its policy and its written moves."""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Buffer
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, KINGS, RANK_BITS, SUIT, Bag, Cards, Word
from cython.cimports.fcq.solver.kernel.core.cards import add, below_rank, bit, children, count, first, highest
from cython.cimports.fcq.solver.kernel.core.cards import parents, rank_of, remove, suit_of
from cython.cimports.fcq.solver.kernel.core.features import TABLES, TABLE_SIZE, Features
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, TAKEN_BACK, Move, Step, card_of
from cython.cimports.fcq.solver.kernel.core.moves import source_of, target_of, trail_move
from cython.cimports.fcq.solver.kernel.core.position import GAP, MAX_COLUMNS, SEGMENT_SHIFT, At, Position
from cython.cimports.fcq.solver.kernel.core.position import Segment, Shape, put, run_of, run_size, segment_of
from cython.cimports.fcq.solver.kernel.core.position import take
from cython.cimports.libc.stdint import int8_t, uint16_t, uint8_t
from cython.cimports.libc.stdlib import abort
from cython.cimports.libc.string import memcpy, memset

from fcq.solver.model.rules import Rules

STRUCK_OUT = cython.declare(uint16_t, 0xFFFF)
BAG_WORDS = cython.declare(cython.int, 4)


class MoveRecorder:
    """Writes a winning line down as a player's moves, giving each cell its number.

    A packed move is two bytes, low byte first: source | (cards - 1) << 5 | target << 9. Columns count
    from 0, cells from 20, and 32 is the foundations. A move from those is card | target << 9 | 1 << 15.
    """

    moves: cython.pointer[uint16_t]
    cells: list[int]
    last_use: list[int]  # for each place, the last move that touched it

    def __init__(self) -> None:
        self.buffer = Buffer()

    def begin(self, cells: cython.pointer[cython.const[uint8_t]], cell_count: cython.int) -> None:
        place: cython.int
        self.length, self.cell_count, self.last_run = 0, cell_count, -1
        for place in range(cell_count):
            self.cells[place] = cells[place]
        for place in range(HOME + 1):
            self.last_use[place] = -1

    def transcribe(self, trail: cython.pointer[Move], end: cython.pointer[Move]) -> cython.int:
        """Write down the next moves, from a game's trail."""
        size: cython.size_t = (self.length + (end - trail) + 1) * cython.sizeof(uint16_t)
        if size > self.buffer.size:
            self.moves = cython.cast(cython.pointer[uint16_t], self.buffer.reserve(size))
        while trail != end:
            note(self, card_of(trail[0]), trail[0] >> 24, source_of(trail[0]), target_of(trail[0]))
            trail += 1
        return 0

    def finish(self) -> bytes:
        index: cython.int
        size: cython.int = 0
        packed: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], self.moves)
        for index in range(self.length):
            move: uint16_t = self.moves[index]
            packed[size], packed[size + 1] = move & 255, move >> 8
            size += 2 * (move != STRUCK_OUT)
        return cython.cast(bytes, packed[:size])


@cython.cfunc
@cython.nogil
@cython.inline
def note(
    recorder: MoveRecorder, card: cython.int, cards: cython.int, source: cython.int, target: cython.int
) -> cython.void:
    if source == CELL:
        source += cell_holding(recorder, card)
        recorder.cells[source - CELL] = GAP
    elif cards == 1 and source != HOME and is_idle_drop(recorder, recorder.last_use[source]):
        # The card need not have left its cell, so it goes on from there.
        drop: cython.int = recorder.last_use[source]
        recorder.last_use[source] = -1
        source = recorder.moves[drop] & 31
        recorder.moves[drop] = STRUCK_OUT
        recorder.last_use[source] = -1
        if target == CELL:
            recorder.cells[source - CELL] = card
            return
    if target == CELL:
        target += cell_holding(recorder, GAP)
        recorder.cells[target - CELL] = card
    if cards > 1:
        recorder.last_run = recorder.length
    recorder.last_use[source] = recorder.last_use[target] = recorder.length
    leaving: cython.int = TAKEN_BACK | card if source == HOME else source | (cards - 1) << 5
    recorder.moves[recorder.length] = leaving | target << 9
    recorder.length += 1


@cython.cfunc
@cython.nogil
@cython.inline
def cell_holding(recorder: MoveRecorder, card: cython.int) -> cython.int:
    cell: cython.int
    found: cython.int = 0
    for cell in range(recorder.cell_count - 1, -1, -1):
        found = cell if recorder.cells[cell] == card else found
    return found


@cython.cfunc
@cython.nogil
@cython.inline
def is_idle_drop(recorder: MoveRecorder, index: cython.int) -> cython.bint:
    """Whether a move emptied a cell that no later move has used, not even as room for a run."""
    if index <= recorder.last_run or recorder.moves[index] & TAKEN_BACK:
        return False
    source: cython.int = recorder.moves[index] & 31
    return source >= CELL and recorder.last_use[source] == index


class Game:
    """One board under one set of rules, as the search sees it. Each family of games adds its own moves."""

    shape: Shape
    start: Position
    segments: cython.pointer[Segment]
    first_cells: cython.pointer[uint8_t]
    trail: cython.pointer[Move]  # unless it is NULL, each move that is made is noted here, and it moves on
    step_trail: cython.pointer[Move]
    bottom_segment: list[int]  # each column's segments are numbered upwards from here
    twins_by: int  # which cards play alike: those of a colour or a rank, or by SUIT none
    seed: int  # of the noise in the segments' costs, by which the same weights search another way; or 0

    def __init__(self, rules: Rules) -> None:
        self.shape.decks, self.shape.columns, self.cell_count = rules.decks, rules.columns, rules.cells
        self.shape.built_by = ("alternate_color", "suit", "rank").index(rules.built_by)
        self.shape.unlimited, self.shape.takes_back = rules.sequence_move == "unlimited", rules.take_back
        self.shape.fillers = {"any": ALL_CARDS, "kings": KINGS, "none": 0}[rules.empty_filled_by]
        self.position_bytes = cython.sizeof(Position) - (MAX_COLUMNS - rules.columns) * cython.sizeof(Word)
        self.recorder = MoveRecorder()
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
        """Set up a board with these weights, and give its quiet start."""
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
            take(at, source, cards, self.segments, self.shape.decks)
        if target == HOME:
            add(cython.address(at.home), cards)
        elif target == CELL:
            add(cython.address(at.cells), cards)
            at.free_cells -= 1
        else:
            put(at, target, cards, self.shape.decks)
        if self.trail:
            self.trail[0] = trail_move(card, run_size(cards), source, target)
            self.trail += 1

    def record_line(self, line: cython.pointer[Move], length: cython.size_t) -> bytes:
        """Spell a line of the search's steps out as packed moves."""
        step: cython.size_t
        position: Position = self.start
        self.recorder.begin(self.first_cells, self.cell_count)
        for step in range(length + 1):
            self.trail = self.step_trail
            if step:
                self.play(cython.address(position), line[step - 1])
            else:
                self.settle(cython.address(position))
            end: cython.pointer[Move] = self.trail
            self.trail = cython.NULL
            self.recorder.transcribe(self.step_trail, end)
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
        """Write out and count the steps from a quiet position."""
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
    had_room: cython.bint = bag.twice & cards == 0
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
            segment.word, segment.cards, segment.height = word, so_far, height
            segment.cover, segment.column = cards[height], column
            word = cython.cast(Word, game.segment_count) << SEGMENT_SHIFT
            game.segment_count += 1
        word |= card
        so_far |= card
        height += 1
    game.start.columns[column] = word
    game.start.empty_columns += word == 0
    add(cython.address(game.start.tops), first(word))
    return height


class Keys:
    """Exact keys. Two positions share one only if they differ by the order of columns or cells.

    The rules tell no column from another and no cell from another, so such positions are won or lost
    together. These keys hold the cells, the foundations and the sorted columns, and serve any game.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.words = BAG_WORDS + game.shape.columns

    def prepare(self) -> None:
        """Call this for each new board."""

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        key[0], key[1], key[2], key[3] = at.cells.once, at.cells.twice, at.home.once, at.home.twice
        columns: cython.pointer[Word] = key + BAG_WORDS
        column: cython.int
        for column in range(self.game.shape.columns):
            word: Word = at.columns[column]
            place: cython.int = column
            while place and columns[place - 1] > word:
                columns[place] = columns[place - 1]
                place -= 1
            columns[place] = word

    def unpack(self, key: cython.pointer[Word], at: At) -> None:
        at.cells.once, at.cells.twice, at.home.once, at.home.twice = key[0], key[1], key[2], key[3]
        column: cython.int
        for column in range(self.game.shape.columns):
            at.columns[column] = 0
        gap: cython.int = 0
        for column in range(self.game.shape.columns - 1, -1, -1):  # segments first, each to its own column
            word: Word = key[BAG_WORDS + column]
            if segment_of(word):
                at.columns[self.game.segments[segment_of(word)].column] = word
            else:
                while at.columns[gap]:
                    gap += 1
                at.columns[gap] = word
        fill_in_totals(self.game, at)


def fill_in_totals(game: Game, at: At) -> None:
    """Work out what a key leaves unsaid."""
    at.free_cells = game.cell_count - count(at.cells.once) - count(at.cells.twice)
    at.tops.once = at.tops.twice = 0
    at.empty_columns = at.segments_left = 0
    column: cython.int
    for column in range(game.shape.columns):
        word: Word = at.columns[column]
        add(cython.address(at.tops), first(word))
        at.empty_columns += word == 0
        at.segments_left += (segment_of(word) != 0) * (segment_of(word) - game.bottom_segment[column] + 1)


class Policy:
    """A policy: tables of weights that say how likely each step is to be the right one.

    A step's score is the sum of its features' weights, and the lowest is the likeliest. `search/rollouts.py`
    learns them. No weight can change a verdict.
    """

    weights: cython.pointer[int8_t]
    is_learning: bool
    noted: list[Features]  # while it learns, those of each step that was last listed

    def __init__(self, tables: Sequence[bytes] = ()) -> None:
        """Each table is signed bytes. Whatever is left out is 0."""
        table: cython.int
        for table in range(min(len(tables), TABLES)):
            weights: bytes = tables[table][:TABLE_SIZE]
            memcpy(self.weights + table * TABLE_SIZE, cython.cast(cython.p_uchar, weights), len(weights))

    def tables(self) -> list[list[int]]:
        start: cython.p_uchar = cython.cast(cython.p_uchar, self.weights)
        found = []
        table: cython.int
        for table in range(TABLES):
            weights: bytes = cython.cast(bytes, start[table * TABLE_SIZE : (table + 1) * TABLE_SIZE])
            found.append(array("b", weights.rstrip(b"\0")).tolist())
        return found
