"""The moves that Microsoft's FreeCell makes by itself. docs/playing.md states the rule for each game."""

from fcq.solver.model.board import Board
from fcq.solver.model.cards import SUITS, Card
from fcq.solver.model.moves import FOUNDATION, Move, Place

ALWAYS_AUTOMATIC = 2  # up to this rank, since only an ace could be built on such a card


def is_automatic(card: Card, board: Board) -> bool:
    """Whether a card that is free to move goes home by itself."""

    def is_ready(suit: str) -> bool:
        return min(board.foundations[SUITS.index(suit) :: 4]) >= card.rank - 1

    if not is_ready(card.suit) or board.rules.family.homes_whole_suits:
        return False
    return card.rank <= ALWAYS_AUTOMATIC or all(
        is_ready(suit) or not board.rules.builds(Card(card.rank - 1, suit), card) for suit in SUITS
    )


def play_turn(board: Board, move: Move) -> tuple[list[Move], Board]:
    """A player's move with the automatic ones that follow, and the board then. Raises IllegalMoveError."""
    moves, board = send_home(board.play(move), spared=move.target if move.source == FOUNDATION else None)
    return [move, *moves], board


def send_home(board: Board, spared: Place | None = None) -> tuple[list[Move], Board]:
    """All the automatic moves but those from one place, and the board after them."""
    moves: list[Move] = []
    places = [place for place in board.places() if place != spared]
    while True:
        tops = ((card, place) for place in places for card in board.cards_at(place)[-1:])
        going = next(((card, place) for card, place in tops if is_automatic(card, board)), None)
        if not going:
            return moves, board
        moves.append(Move(going[0], 1, going[1], FOUNDATION, auto=True))
        board = board.play(moves[-1])


def turns_of(moves: list[Move]) -> list[list[Move]]:
    """Each of the player's moves, with the automatic ones that follow it."""
    turns: list[list[Move]] = []
    for move in moves:
        if move.auto and turns:
            turns[-1].append(move)
        else:
            turns.append([move])
    return turns
