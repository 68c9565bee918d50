"""One board under one set of rules, as the search sees it. Each family of games adds its own moves."""

from dataclasses import replace

import cython
from cython.cimports.fcq.solver.kernel.core.bits import (
    add,
    below_rank,
    bit,
    first,
    parents,
    put,
    rank_of,
    remove,
    run_size,
    take,
)
from cython.cimports.fcq.solver.kernel.core.structs import (
    ALL_CARDS,
    CELL,
    GAP,
    HEARTS,
    HOME,
    KINGS,
    MAX_COLUMNS,
    PILE_SHIFT,
    At,
    Cards,
    Choice,
    Move,
    Pile,
    Position,
    Shape,
    Word,
)
from cython.cimports.fcq.solver.kernel.games.recorder import Scribe
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset

from fcq.solver.model.rules import BUILT_BY, FREECELL, Rules


class Game:
    shape: Shape
    start: Position
    piles: cython.pointer[Pile]
    first_cells: cython.pointer[uint8_t]
    bottom_pile: list[int]  # each column's piles are numbered upwards from here
    is_blurred: bool
    is_plain: bool
    is_hasty: cython.bint  # whether the weights in use leave some steps out
    luck: int  # a number that shakes the piles' costs, so that the same weights search another way; or 0
    step_cost: int  # what a quick search adds to a score for each move made

    def __init__(self, rules: Rules) -> None:
        self.shape.decks, self.shape.columns, self.cell_count = rules.decks, rules.columns, rules.cells
        self.is_freecell = replace(rules, game=FREECELL.game, cells=FREECELL.cells) == FREECELL
        self.shape.built_by = BUILT_BY.index(rules.built_by)
        self.shape.unlimited = rules.sequence_move == "unlimited"
        self.is_simon = rules.is_simon
        self.shape.fillers = {"any": ALL_CARDS, "kings": KINGS, "none": 0}[rules.empty_filled_by]
        self.position_bytes = cython.sizeof(Position) - (MAX_COLUMNS - rules.columns) * cython.sizeof(Word)
        self.scribe = Scribe()
        self.is_writing = False

    def lay_out(self, board: cython.pointer[cython.const[uint8_t]]) -> None:
        """Set `start` and `piles` from a packed board, which must have been checked."""
        index: cython.int
        at: At = cython.address(self.start)
        memset(at, 0, cython.sizeof(Position))
        at.home.once = ALL_CARDS if self.shape.decks == 1 else 0
        for index in range(4 * self.shape.decks):
            add(cython.address(at.home), HEARTS << index % 4 & below_rank(board[index]))
        board += 4 * self.shape.decks

        for index in range(self.cell_count):
            self.first_cells[index] = board[index]
            if board[index] == GAP:
                at.free_cells += 1
            else:
                add(cython.address(at.cells), bit(board[index]))
        board += self.cell_count

        self.pile_count = 1
        for index in range(self.shape.columns):
            self.bottom_pile[index] = self.pile_count
            board += 1 + lay_out_column(self, index, board)
        self.bottom_pile[self.shape.columns] = self.pile_count
        at.piles_left = self.pile_count - 1

    def shift(self, at: At, card: cython.int, source: cython.int, target: cython.int) -> None:
        """Make one legal move: a card, and all that lies on it."""
        cards: Cards = bit(card)
        if source == CELL:
            remove(cython.address(at.cells), cards)
            at.free_cells += 1
        else:
            cards = at.columns[source] & below_rank(rank_of(card) + 1)
            take(at, source, cards, self.piles)
        if target == HOME:
            add(cython.address(at.home), cards)
        elif target == CELL:
            add(cython.address(at.cells), cards)
            at.free_cells -= 1
        else:
            put(at, target, cards)
        if self.is_writing:
            self.scribe.note(card, run_size(cards), source, target)

    def write_down(self, line: cython.pointer[Move], length: cython.size_t) -> bytes:
        """Spell a line of the search's steps out as packed moves."""
        step: cython.size_t
        position: Position = self.start
        self.scribe.begin(self.first_cells, self.cell_count)
        self.is_writing = True
        try:
            self.scribe.make_room()
            self.settle(cython.address(position))
            for step in range(length):
                self.scribe.make_room()
                self.play(cython.address(position), line[step])
        finally:
            self.is_writing = False
        return self.scribe.finish()

    def use_weights(self, weights: object) -> cython.int:
        """Score this board's choices by these weights from now on."""
        raise NotImplementedError

    def appraise(self, at: At) -> cython.int:
        """An estimate of the work left, on the scale of the choices' scores."""
        return 0

    def list_choices(self, at: At, choices: cython.pointer[Choice]) -> cython.int:
        """Write out and count the steps from a settled position. If it can be won, one of them wins."""
        return 0

    def play(self, at: At, move: Move) -> None:
        """Take a step, and settle."""

    def settle(self, at: At) -> None:
        """Make the moves that cannot lose the game."""


@cython.cfunc
def lay_out_column(
    game: Game, column: cython.int, cards: cython.pointer[cython.const[uint8_t]]
) -> cython.int:
    word: Word = 0
    so_far: Cards = 0
    height: cython.int = 0
    while cards[height] != GAP:
        card: Cards = bit(cards[height])
        if word and not first(word) & parents(card, game.shape.built_by):
            pile: cython.pointer[Pile] = game.piles + game.pile_count
            pile[0].word, pile[0].cards, pile[0].height = word, so_far, height
            pile[0].lid, pile[0].column = cards[height], column
            word = cython.cast(Word, game.pile_count) << PILE_SHIFT
            game.pile_count += 1
        word |= card
        so_far |= card
        height += 1
    game.start.columns[column] = word
    game.start.empty_columns += word == 0
    add(cython.address(game.start.tops), first(word))
    return height
