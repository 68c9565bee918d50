"""Boards and solutions as bytes, for the kernel and for storage.

A packed board is the foundations' ranks, the cells, and each column followed by GAP. Cards are
their places in DECK, counted from the base rank, so that the kernel takes that for the ace. If the deal sets
the base rank, it is the last byte. `kernel/games/game.py` describes a packed move.
"""

import json
import struct
from collections.abc import Iterable
from functools import cache, lru_cache

from fcq.solver.kernel.referee import Referee
from fcq.solver.model.board import Board, sound_board
from fcq.solver.model.cards import ACE, DECK
from fcq.solver.model.errors import BoardError, IllegalMoveError, check_type
from fcq.solver.model.moves import FOUNDATION, REDEAL, REDEALING, Move, Place
from fcq.solver.model.outcome import TAKEN_BACK
from fcq.solver.model.rules import DEALT, MAX_CELLS, MAX_COLUMNS, Rules

GAP = 255
NUMBERS = {None: GAP} | {card: number for number, card in enumerate(DECK)}
CARDS = {number: card for card, number in NUMBERS.items()}
PLACES = (
    *(Place("column", number + 1) for number in range(MAX_COLUMNS)),
    *(Place("cell", number + 1) for number in range(MAX_CELLS)),
    FOUNDATION,
    REDEALING,
)

_referee = lru_cache(maxsize=16)(Referee)


def pack_board(board: Board) -> bytes:
    check_type("board", board, Board, BoardError)  # the kernel trusts what it is given
    cards = [*board.cells]
    for column in board.columns:
        cards += (*column, None)
    numbers = bytes(map(NUMBERS.__getitem__, cards)).translate(_turned(ACE - board.base))
    return bytes(board.foundations) + numbers + bytes([board.base] * (board.rules.base_rank == DEALT))


@cache
def _turned(ranks: int) -> bytes:
    """A table that moves each card up by so many ranks, round the corner."""
    return bytes((number + 4 * ranks) % len(DECK) if number < len(DECK) else number for number in range(256))


def unpack_board(data: bytes, rules: Rules) -> Board:
    """Raises BoardError unless the bytes are a whole board under these rules."""
    columns = data[4 * rules.decks + rules.cells : len(data) - (rules.base_rank == DEALT)]
    if not columns.endswith(bytes([GAP])) or not CARDS.keys() >= set(data):
        raise BoardError("the packed board is damaged")
    board = unpack_sound_board(data, rules)
    board.check()
    return board


def unpack_sound_board(data: bytes, rules: Rules) -> Board:
    """With no check, for a board that was dealt or checked before it was packed."""
    base, data = (rules.base_rank, data) if isinstance(rules.base_rank, int) else (data[-1], data[:-1])
    cards = data[4 * rules.decks : -1].translate(_turned(base - ACE))
    return sound_board(
        rules,
        tuple(tuple(map(DECK.__getitem__, column)) for column in cards[rules.cells :].split(bytes([GAP]))),
        tuple(map(CARDS.__getitem__, cards[: rules.cells])),
        tuple(data[: 4 * rules.decks]),
        base,
    )


def pack_moves(moves: Iterable[Move], base: int) -> bytes:
    codes = [_code(move, base) for move in moves]
    return struct.pack(f"<{len(codes)}H", *codes)


def _code(move: Move, base: int) -> int:
    target = PLACES.index(move.target) << 9
    if move.source == FOUNDATION:
        return TAKEN_BACK | _turned(ACE - base)[NUMBERS[move.card]] | target
    return target if move == REDEAL else PLACES.index(move.source) | (move.count - 1) << 5 | target


def replay(board: Board, packed: bytes) -> bytes:
    """The card that each move of a solution moves. Raises IllegalMoveError unless they win."""
    cards = _referee(board.rules).moved_cards(pack_board(board), packed)
    if cards is None:
        raise IllegalMoveError("the solution does not replay to a win")
    return cards.translate(_turned(board.base - ACE))


def unpack_moves(board: Board, packed: bytes) -> list[Move]:
    """The moves of a solution. Raises IllegalMoveError unless they replay to a win."""
    cards = replay(board, packed)
    return list(map(_move, cards, struct.unpack(f"<{len(cards)}H", packed)))


@lru_cache(maxsize=1 << 16)
def _move(card: int, code: int) -> Move:
    if code & TAKEN_BACK:
        return Move(DECK[card], 1, FOUNDATION, PLACES[(code ^ TAKEN_BACK) >> 9])
    if PLACES[code >> 9] == REDEALING:
        return REDEAL
    return Move(DECK[card], (code >> 5 & 15) + 1, PLACES[code & 31], PLACES[code >> 9])


def moves_as_json(board: Board, packed: bytes) -> str:
    """The JSON of `unpack_moves`, which is pieced together far quicker than the moves can be made."""
    cards = replay(board, packed)
    return f"[{', '.join(map(_move_as_json, cards, struct.unpack(f'<{len(cards)}H', packed)))}]"


@lru_cache(maxsize=1 << 16)
def _move_as_json(card: int, code: int) -> str:
    return json.dumps(_move(card, code).to_json())
