from cython import bint, pointer
from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word
from cython.cimports.fcq.solver.kernel.core.features import Features
from cython.cimports.fcq.solver.kernel.core.moves import Step
from cython.cimports.fcq.solver.kernel.core.position import At, Segment, Shape

FROM_CELL: int
FROM_RUN: int
FROM_TABLE: int
FROM_SEGMENT: int
DEPTHS: int

class Below:
    cover: Cards
    top: Cards
    lowest_rank: int
    parent_depth: int

class Outlook:
    in_runs: Cards
    heads: Cards
    bases: Cards
    cells: Cards
    ready: Cards
    fitting: Cards
    under_runs: Cards
    fitting_soon: Cards
    for_cells: Cards
    on_cells: Cards
    for_ends: pointer[Cards]
    for_lifted: pointer[Cards]
    lagging_rank: int

class Scoring:
    total: int
    features: Features

class Shortlist:
    at: At
    shape: Shape
    is_learning: bint
    outlook: Outlook
    longest: int
    placed: Word
    most: int
    storable: Word
    steps: pointer[Step]
    end: pointer[Step]

def look_below(
    b: pointer[Below], segment: pointer[Segment], under: pointer[Below], built_by: int
) -> None: ...
def look_at_room(o: pointer[Outlook], at: At, weights: pointer[int], decks: int) -> None: ...
def no_score() -> Scoring: ...
def origin_of(o: pointer[Outlook], card: int) -> int: ...
def of_clearing(o: pointer[Outlook], b: pointer[Below]) -> Scoring: ...
def of_splitting(o: pointer[Outlook], b: pointer[Below], rest: Cards) -> Scoring: ...
def to_parent(
    s: Scoring, o: pointer[Outlook], card: int, origin: int, size: int, target: Word, b: pointer[Below]
) -> Scoring: ...
def to_cells(s: Scoring, o: pointer[Outlook], card: int, size: int, b: pointer[Below]) -> Scoring: ...
def to_column(
    s: Scoring, o: pointer[Outlook], cards: Cards, origin: int, guests: Cards, b: pointer[Below]
) -> Scoring: ...
def to_home(
    s: Scoring, o: pointer[Outlook], at: At, card: int, origin: int, lifts: int, guests: Cards
) -> Scoring: ...
