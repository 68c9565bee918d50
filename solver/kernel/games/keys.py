"""Exact keys. Two positions share one only if they differ by the order of columns or cells.

The rules tell no column from another and no cell from another, so such positions are won or lost together.
These keys hold the cells, the foundations and the sorted columns, and serve any game.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import Word, add, count, first
from cython.cimports.fcq.solver.kernel.core.position import At, segment_of
from cython.cimports.fcq.solver.kernel.games.game import Game

BAG_WORDS = cython.declare(cython.int, 4)


class Keys:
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
