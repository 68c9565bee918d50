"""Exact keys. Two positions share one only if they differ by the order of columns or cells.

`Keys` holds the cells, the foundations and the sorted columns, and serves any game.

`PackedKeys` serves one deck, in settled positions. It gives two bits to each card but the aces,
which are home or where they were dealt:

               63                     16 15            0
              +-------------------------+---------------+
      word 0  |  built, or unmoved      |  foundations  |   4 bits a suit
              +-------------------------+---------------+
      word 1  |  parent's suit / loose  |  on the table |   a bit for each loose card, lowest first
              +-------------------------+---------------+
      word 2  |  parent's colour        |  16 more      |   only when built by rank, or with over 16 places
              +-------------------------+---------------+

A built card lies on a parent in a column's run. A loose card is in a cell or has been moved to the
table. Any other is home or has not moved.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.bits import (
    add,
    bit,
    children,
    count,
    first,
    highest,
    home_cards,
    home_ranks,
    pile_of,
    run_of,
    whole_ranks,
)
from cython.cimports.fcq.solver.kernel.core.structs import (
    ALL_CARDS,
    HEARTS,
    PILE_SHIFT,
    RANK,
    At,
    Cards,
    Word,
)
from cython.cimports.fcq.solver.kernel.games.game import Game

BAG_WORDS = cython.declare(cython.int, 4)
LOW_BITS = cython.declare(Word, 0xFFFF)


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
        for column in range(self.game.shape.columns - 1, -1, -1):  # piles first, each to its own column
            word: Word = key[BAG_WORDS + column]
            if pile_of(word):
                at.columns[self.game.piles[pile_of(word)].column] = word
            else:
                while at.columns[gap]:
                    gap += 1
                at.columns[gap] = word
        take_stock(self.game, at)


class PackedKeys(Keys):
    bottoms: Cards  # the cards dealt onto the table
    dealt: list[Cards]  # each column's piles, and the card on top of them
    pile_by_height: list[list[int]]  # by how many of those cards have not moved

    def __init__(self, game: Game) -> None:
        self.game = game
        self.words = 3 if game.shape.built_by == RANK or game.shape.columns + game.cell_count > 16 else 2

    def prepare(self) -> None:
        game: Game = self.game
        column: cython.int
        pile: cython.int
        self.bottoms = 0
        for column in range(game.shape.columns):
            word: Word = game.start.columns[column]
            self.dealt[column] = 0
            self.pile_by_height[column][1] = 0
            if word:
                self.dealt[column] = game.piles[pile_of(word)].cards | bit(highest(run_of(word)))
                bottom: Word = game.piles[game.bottom_pile[column]].word if pile_of(word) else word
                self.bottoms |= bit(highest(bottom))
            for pile in range(game.bottom_pile[column], game.bottom_pile[column + 1]):
                self.pile_by_height[column][game.piles[pile].height + 1] = pile

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        built: Cards = 0
        on_table: Cards = 0
        on_second_suit: Cards = 0
        on_black: Cards = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            word: Word = at.columns[column]
            run: Cards = run_of(word)
            base: Cards = bit(highest(run | 1)) & run
            built |= run ^ base
            on_table |= base * (word == run)
            on_second_suit |= run & whole_ranks(run & HEARTS * 12) >> 4
            if self.words == 3:
                on_black |= run & whole_ranks(run & HEARTS * 10) >> 4
        on_table &= ~self.bottoms
        loose: Cards = on_table | at.cells.once

        table_bits: Word = 0
        while on_table:
            table_bits |= bit(count(loose & first(on_table) - 1))
            on_table &= on_table - 1

        key[0] = built >> 4 << 16 | home_ranks(at)
        key[1] = (on_second_suit | loose) >> 4 << 16 | table_bits & LOW_BITS
        if self.words == 3:
            key[2] = on_black >> 4 << 16 | table_bits >> 16

    def unpack(self, key: cython.pointer[Word], at: At) -> None:
        game: Game = self.game
        third: Word = key[2] if self.words == 3 else 0
        built: Cards = key[0] >> 16 << 4
        loose: Cards = key[1] >> 16 << 4 & ~built
        home: Cards = home_cards(key[0])
        unmoved: Cards = ALL_CARDS & ~(built | loose | home)

        column: cython.int
        for column in range(game.shape.columns):
            height: cython.int = count(unmoved & self.dealt[column])
            pile: cython.int = self.pile_by_height[column][height]
            base: Cards = unmoved & self.dealt[column] & ~game.piles[pile].cards
            at.columns[column] = cython.cast(Word, pile) << PILE_SHIFT | base

        table_bits: Word = key[1] & LOW_BITS | (third & LOW_BITS) << 16
        at.cells.once, at.cells.twice, at.home.once, at.home.twice = loose, 0, ALL_CARDS, home
        column = 0
        while table_bits:
            if table_bits & 1:
                while at.columns[column]:
                    column += 1
                at.columns[column] = first(loose)
                at.cells.once ^= first(loose)
            loose &= loose - 1
            table_bits >>= 1

        for column in range(game.shape.columns):
            at.columns[column] |= run_from(
                game, run_of(at.columns[column]), built, key[1] >> 16 << 4, third >> 16 << 4
            )
        take_stock(game, at)


def keys_for(game: Game) -> Keys:
    return PackedKeys(game) if game.shape.decks == 1 and not game.is_simon else Keys(game)


@cython.cfunc
@cython.inline
def run_from(game: Game, card: Cards, built: Cards, on_second_suit: Cards, on_black: Cards) -> Cards:
    """The run that grows from a base: at each rank, the built card that names the last one as its parent."""
    run: Cards = 0
    while card:
        run |= card
        lying_on_it: Cards = built & (on_second_suit if card & HEARTS * 12 else ~on_second_suit)
        if game.shape.built_by == RANK:
            lying_on_it &= on_black if card & HEARTS * 10 else ~on_black
        card = lying_on_it & children(card, game.shape.built_by)
    return run


def take_stock(game: Game, at: At) -> None:
    """Work out what a key leaves unsaid."""
    at.free_cells = game.cell_count - count(at.cells.once) - count(at.cells.twice)
    at.tops.once = at.tops.twice = 0
    at.empty_columns = at.piles_left = 0
    column: cython.int
    for column in range(game.shape.columns):
        word: Word = at.columns[column]
        add(cython.address(at.tops), first(word))
        at.empty_columns += word == 0
        at.piles_left += (pile_of(word) != 0) * (pile_of(word) - game.bottom_pile[column] + 1)
