from cython import pointer

Cards = int
Word = int
Node = int
Move = int
Heads = pointer[pointer[Node]]

ALL_CARDS: Cards
ACES: Cards
KINGS: Cards
HEARTS: Cards
RED_ACE_RUNS: Cards
TRADE_SHIFT: int
TABLE: int
CODE_BITS: int
CODES_A_WORD: int
CODE_MASK: int
TOP_SHIFT: int
TOP_BITS: int
HOME_CODES: int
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
LEVELS: int
PHASES: int
LONGEST_TRY: int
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

class Shape:
    decks: int
    columns: int
    built_by: int
    unlimited: int
    fillers: Cards

class Lid:
    cost: int
    card_cost: int
    clearing: int
    top: Cards
    head: Cards
    second: Cards
    takes: Cards

class Run:
    head: int
    size: int
    burden: int
    clearing: int

class Listing:
    at: At
    shape: Shape
    cost: int
    best: int
    free: int
    empty: int
    leading: Cards
    landing: Cards
    end: pointer[Choice]

class Choice:
    move: Move
    score: int
    parent: Node

class Homeward:
    moves: list[Move]

class Visit:
    parent: Node
    move: Move
    depth: int
    position: Position

class Child:
    hashed: Word
    parent: Node
    score: int
    level: int
    is_won: bool
