from cython import pointer
from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word
from cython.cimports.fcq.solver.kernel.core.moves import Step
from cython.cimports.fcq.solver.kernel.core.position import At, Shape

LEVELS: int
PHASES: int

class CoverCost:
    cost: int
    card_cost: int
    clearing: int
    top: Cards
    head: Cards
    second: Cards
    takes: Cards

class RunCost:
    head: int
    size: int
    burden: int
    clearing: int

class Listing:
    at: At
    shape: Shape
    is_scored: int
    cost: int
    free: int
    empty: int
    within_reach: Cards
    end: pointer[Step]

class Face:
    word: Word
    in_cells: Cards
    column: int
    lifts: int
    waste: int
    has_whole_run: int
    other: pointer[Face]

class Digging:
    at: At
    gaining: Cards
    spare: int
    showing: Cards
    empty_column: int
    end: pointer[Step]

class Fixture:
    beneath: Cards
    freed: Cards
    next_top: Cards
    height: int

class Count:
    tops: Cards
    hosts: Cards
    guests: Cards

class Options:
    scored: list[int]
    size: int

WINS: int
WITHIN: int
TRIED: int

class Successor:
    fixed: Cards
    hashed: Word
    score: int

def score_of_exit(at: At, fixed: Cards, fixed_before: Cards) -> int: ...
