from cython import bint, pointer
from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word
from cython.cimports.fcq.solver.kernel.core.features import Features
from cython.cimports.fcq.solver.kernel.core.moves import Step
from cython.cimports.fcq.solver.kernel.core.position import At, Shape

FROM_CELL: int
FROM_SEGMENT: int
MOST_FREE: int
MOST_EMPTY: int
STAGES: int

class Below:
    top: Cards
    head: Cards
    second_top: Cards
    second_head: Cards
    two_tops: Cards
    three_tops: Cards
    cards: Cards
    segments: int
    lowest_rank: int

class Outlook:
    in_runs: Cards
    heads: Cards
    bases: Cards
    cells: Cards
    ready: Cards
    nearly_ready: Cards
    fitting: Cards
    under_runs: Cards
    fitting_soon: Cards
    for_cells: Cards
    for_bases: Cards
    room: int
    stage: int
    lagging_rank: int

class Shortlist:
    at: At
    shape: Shape
    is_learning: bint
    outlook: Outlook
    longest: int
    placed: Word
    steps: pointer[Step]
    size: int

def origin_of(o: pointer[Outlook], card: int) -> int: ...
def of_clearing(o: pointer[Outlook], b: pointer[Below]) -> Features: ...
def of_splitting(o: pointer[Outlook], b: pointer[Below], rest: Cards) -> Features: ...
def add_to_parent(
    f: pointer[Features], o: pointer[Outlook], card: int, size: int, target: Word, b: pointer[Below]
) -> None: ...
def add_to_cells(
    f: pointer[Features], o: pointer[Outlook], card: int, size: int, hosts: Cards, b: pointer[Below]
) -> None: ...
def add_to_column(
    f: pointer[Features], o: pointer[Outlook], cards: Cards, origin: int, guests: Cards, b: pointer[Below]
) -> None: ...
def add_to_home(
    f: pointer[Features], o: pointer[Outlook], at: At, card: int, origin: int, lifts: int, guests: Cards
) -> None: ...
