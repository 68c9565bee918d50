"""Reading what a record says of a board, so that it can be checked."""

from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from fcq.solver.model.board import Board
from fcq.solver.model.cards import CARDS_BY_NAME, KING
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import Move
from fcq.solver.model.numberings import DEFAULT_NUMBERING, NUMBERINGS, check_deal
from fcq.solver.model.outcome import Verdict
from fcq.solver.model.rules import Rules, check_name
from fcq.solver.packing import PLACES
from fcq.solver.text.boards import parse_board
from fcq.solver.text.words import quote

MOST_SHOWN = 200  # of a fault, which may quote the file
_PLACES = {str(place): place for place in PLACES}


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


class _Move(Struct, frozen=True):
    card: str
    count: Annotated[int, Meta(ge=1, le=KING)]
    source: str = field(name="from")
    target: str = field(name="to")


class _Record(Struct):
    verdict: Verdict
    game: str
    rules: dict[str, bool | int | str]
    board: str | None
    source: str | None = None
    deal: int | None = None
    numbering: str | None = None
    moves: list[_Move] | None = None
    proof: Any = None
    cells_lower_bound: int | None = None


def read_statement(fields: object) -> Statement:
    """From a record's parsed JSON. Raises InputError."""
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
    return Statement(
        record.verdict,
        parse_board(record.board, _rules(record.game, tuple(record.rules.items()))),
        record.source,
        None if record.deal is None else check_deal(record.deal, numbering),
        numbering,
        None if record.moves is None else list(map(_move, record.moves)),
        record.proof,
        cells_vary=record.cells_lower_bound is not None,
    )


@lru_cache(maxsize=64)
def _rules(game: str, rules: tuple[tuple[str, int | str], ...]) -> Rules:
    if "game" in dict(rules):
        raise InputError("`game` is no rule")
    return Rules.of(game, **dict(rules))


@lru_cache(maxsize=1 << 16)
def _move(move: _Move) -> Move:
    try:
        return Move(CARDS_BY_NAME[move.card], move.count, _PLACES[move.source], _PLACES[move.target])
    except KeyError as error:
        raise InputError(f"a move has {quote(error.args[0])} for a card or a place") from None
