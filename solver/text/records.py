"""Reading what a record says of a board, so that it can be checked."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from fcq.solver.model.board import Board
from fcq.solver.model.cards import CARDS_BY_NAME, KING
from fcq.solver.model.errors import BoardError, InputError, message_of
from fcq.solver.model.games import GAME_NAMES
from fcq.solver.model.moves import REDEAL, REDEALING, Move
from fcq.solver.model.outcome import Verdict
from fcq.solver.model.ranges import DEFAULT_NUMBERING, NUMBERINGS, check_deal
from fcq.solver.model.rules import check_name
from fcq.solver.packing import PLACES
from fcq.solver.text import Asked
from fcq.solver.text.boards import board_texts, read_one
from fcq.solver.text.json_stream import json_items
from fcq.solver.text.stated import stated_in
from fcq.solver.text.words import quote

CLAIMS = ("optimal", "lower_bound", "fewest_cells", "cells_lower_bound", "grade")
MOST_SHOWN = 200  # of a fault, which may quote the file
_PLACES = {str(place): place for place in PLACES if place != REDEALING}


class Statement(NamedTuple):
    """What a record states. Nothing in it has been confirmed, and `proof` may be anything at all."""

    verdict: Verdict
    board: Board | None  # None only if there is no verdict to check
    source: str | None = None
    deal: int | None = None
    numbering: str = DEFAULT_NUMBERING
    moves: list[Move] | None = None
    proof: object = None
    cells_vary: bool = False  # it was dealt with other cells than it was played with
    claims: tuple[str, ...] = ()  # the fields that say more than its verdict


class _Move(Struct, frozen=True):
    target: str = field(name="to")
    source: str | None = field(default=None, name="from")
    card: str | None = None
    count: Annotated[int, Meta(ge=0, le=KING)] = 0


class _Record(Struct):
    verdict: Verdict
    game: str
    rules: dict[str, bool | int | str]
    board: str | None
    source: str | None = None
    deal: int | Annotated[str, Meta(pattern=r"\A[0-9]{1,30}\Z")] | None = None
    numbering: str | None = None
    moves: list[_Move] | None = None
    proof: Any = None
    cells_lower_bound: int | None = None


def read_statements(pieces: Iterable[str]) -> Iterator[tuple[int, Statement]]:
    """Each record of a text, with its line. Raises InputError."""
    for line, fields in json_items(pieces, _check_is_comment):
        try:
            yield line, _statement(fields)
        except InputError as error:
            raise InputError(f"line {line}: " + message_of(error)) from None


def _check_is_comment(line: int, text: str) -> None:
    if text.strip() and not text.lstrip().startswith(("#", "//", "```")):
        raise InputError(f"line {line}: not valid JSON: {quote(text.strip())}")


def _statement(fields: Any) -> Statement:
    if isinstance(fields, InputError):
        raise fields
    try:
        record = msgspec.convert(fields, _Record)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise InputError(
            f"not a record as `--format jsonl` prints them ({str(error)[:MOST_SHOWN]})"
        ) from None
    if record.verdict not in ("solved", "unsolvable"):
        return Statement(record.verdict, None)
    if record.board is None:
        raise InputError("the record has no board")
    numbering = record.numbering or DEFAULT_NUMBERING
    check_name("numbering", numbering, NUMBERINGS)
    check_name("game", record.game, GAME_NAMES)
    try:
        board = read_one(board_texts(record.board), Asked(), stated_in(fields)).board
    except BoardError as error:  # no flag changes a record's rules
        raise InputError(str(error).partition("; give ")[0]) from None
    return Statement(
        record.verdict,
        board,
        record.source,
        None if record.deal is None else check_deal(int(record.deal), numbering),
        numbering,
        None if record.moves is None else list(map(_move, record.moves)),
        record.proof,
        cells_vary=record.cells_lower_bound is not None,
        claims=claims_in(fields),
    )


def claims_in(fields: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(name for name in CLAIMS if fields.get(name) is not None and fields[name] is not False)


@lru_cache(maxsize=1 << 16)
def _move(move: _Move) -> Move:
    if move.target == str(REDEALING):
        return REDEAL
    if not (move.card and move.count and move.source):
        raise InputError("a move lacks its `card`, its `count` or its `from`")
    try:
        return Move(CARDS_BY_NAME[move.card], move.count, _PLACES[move.source], _PLACES[move.target])
    except KeyError as error:
        raise InputError(f"a move has {quote(error.args[0])} for a card or a place") from None
