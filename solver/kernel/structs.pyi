from cython import pointer

Cards = int
Word = int
Node = int
Move = int

ALL_CARDS: Cards
ACES: Cards
KINGS: Cards
HEARTS: Cards
NO_NODE: Node
DECK_SIZE: int
KING: int
MAX_COLUMNS: int
MAX_CELLS: int
MAX_PILES: int
PILE_SHIFT: int
MAX_CHOICES: int
MAX_KEY_WORDS: int
BUCKETS: int
BATCH: int
CELL: int
HOME: int
GAP: int
ALTERNATE_COLOR: int
SUIT: int
RANK: int
KNOWN: int
STORED: int
FULL: int
WON: int
EXHAUSTED: int
GAVE_UP: int
GOING_ON: int

class Bag:
    once: Cards
    twice: Cards

class Position:
    cells: Bag
    home: Bag
    tops: Bag
    free_cells: int
    empty_columns: int
    piles_left: int
    columns: pointer[Word]

At = Position

class Pile:
    word: Word
    cards: Cards
    height: int
    lid: int
    column: int

class Choice:
    move: Move
    score: int
    parent: Node

class Visit:
    move: Move
    depth: int
    position: Position

class Child:
    hashed: Word
    parent: Node
    score: int
    level: int
    is_won: bool
