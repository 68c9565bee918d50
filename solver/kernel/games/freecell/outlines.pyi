from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word
from cython.cimports.fcq.solver.kernel.core.position import Position, Shape

ONE_CARD: Word
FIXED: int
SIZE_SHIFT: int
CODE_BITS: int
CODES: int
CODES_A_WORD: int
HOME_CODES: int

class Outline:
    fixed: Cards
    bases: Cards
    position: Position

class Column:
    word: Word
    fixed: Cards
    base: Cards
    kinds: Cards

def outlined(shape: Shape) -> Shape: ...
def kinds_of(cards: Cards, built_by: int) -> Cards: ...
def kind_of(card: int, built_by: int) -> int: ...
def present(kinds: Cards, built_by: int) -> Cards: ...
def total(kinds: Cards, built_by: int) -> int: ...
