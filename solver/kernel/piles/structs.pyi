from cython import pointer

Packed = int
MOST_MOVES: int
MOST_IN_PLAY: int
ENDLESS: int
PACKET: int
REDEAL: int

class Piles:
    redeals: int
    home: pointer[int]
    cells: pointer[int]
    starts: pointer[int]
    cards: pointer[int]

def height_of(at: pointer[Piles], column: int) -> int: ...
def top_of(at: pointer[Piles], column: int) -> int: ...
