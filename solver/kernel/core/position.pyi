from cython import pointer
from cython.cimports.fcq.solver.kernel.core.cards import Bag, Cards, Word

CHECKS_POSITIONS: int
MAX_COLUMNS: int
MAX_CELLS: int
MAX_SEGMENTS: int
SEGMENT_SHIFT: int
GAP: int

class Position:
    cells: Bag
    home: Bag
    tops: Bag
    free_cells: int
    empty_columns: int
    segments_left: int
    columns: list[Word]

At = Position

class Shape:
    decks: int
    columns: int
    built_by: int
    unlimited: int
    takes_back: int
    fillers: Cards

class Segment:
    word: Word
    cards: Cards
    height: int
    cover: int
    column: int

def freecell_shape() -> Shape: ...
def run_of(column: Word) -> Cards: ...
def segment_of(column: Word) -> int: ...
def loose_run(column: Word, segments: pointer[Segment]) -> Cards: ...
def run_size(run: Cards) -> int: ...
def size_from(column: Word, card: int) -> int: ...
def top_cards(column: Word, most: int) -> Cards: ...
def longest_run(shape: Shape, free_cells: int, empty_columns: int) -> int: ...
def columns_with(at: At, cards: Cards, columns: int) -> Word: ...
def is_won(at: At) -> int: ...
def home_ranks(at: At) -> int: ...
def home_cards(ranks: Word) -> Cards: ...
def take(at: At, column: int, cards: Cards, segments: pointer[Segment]) -> None: ...
def put(at: At, column: int, cards: Cards) -> None: ...
