Move = int
Node = int
NO_NODE: Node
CELL: int
HOME: int
MAX_STEPS: int
MOST_MOVES_A_STEP: int
TAKEN_BACK: int

class Step:
    move: Move
    score: int
    parent: Node

def move_of(card: int, source: int, target: int) -> Move: ...
def card_of(move: Move) -> int: ...
def source_of(move: Move) -> int: ...
def target_of(move: Move) -> int: ...
def trail_move(card: int, cards: int, source: int, target: int) -> Move: ...
