"""Cards that PySolFC writes as face down, such as `<TH>`. Each turns up once it is on top, and not before."""

import re
from collections.abc import Sequence

from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.solving.single_card import split_run
from fcq.solver.text.words import clean, decode, split_words

_FACE_DOWN = re.compile(r"<[^\s<>]+>")


def face_down_heights(data: bytes, board: Board) -> list[int]:
    """For each column of the board that was read from this text, how many cards lie face down."""
    heights = [0] * len(board.columns)
    if b"<" in data:
        for line in clean(decode(data)).splitlines():
            end = max((match.end() for match in _FACE_DOWN.finditer(line)), default=0)
            words = [word for word in split_words(line) if word.card]
            cards = tuple(word.card for word in words)
            for number, column in enumerate(board.columns):
                if column == cards:
                    heights[number] = max(heights[number], sum(word.start < end for word in words))
    return heights


def playable(board: Board, moves: Sequence[Move], heights: list[int]) -> list[Move] | None:
    """The moves, with each run that holds a face-down card spelt out. None if there is no room for that."""
    found: list[Move] = []
    for whole in moves:
        for move in split_run(board, whole) if _takes_face_down(board, whole, heights) else [whole]:
            if _takes_face_down(board, move, heights):
                return None
            found.append(move)
            board = board.play(move)
            heights = [
                min(height, max(len(cards) - 1, 0))
                for height, cards in zip(heights, board.columns, strict=True)
            ]
    return found


def _takes_face_down(board: Board, move: Move, heights: list[int]) -> bool:
    return move.count > 1 and len(board.cards_at(move.source)) - move.count < heights[move.source.number - 1]
