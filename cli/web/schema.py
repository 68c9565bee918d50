"""What a request may hold. The OpenAPI description is made from these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from fcq.solver.model.numberings import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import (
    BUILT_BY,
    EMPTY_FILLED_BY,
    GAME_NAMES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_DECKS,
    SEQUENCE_MOVE,
)
from fcq.solver.model.settings import Goal


def _one_of(*names: str) -> Meta:
    """Not a Literal, because the solver's own refusal suggests a name that is near."""
    return Meta(extra_json_schema={"enum": list(names)})


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True, frozen=True):
    pass


class RuleChanges(_Strict, kw_only=True, frozen=True):
    """Each replaces the game's own rule, or the one that the board states."""

    decks: Annotated[int, Meta(ge=1, le=MAX_DECKS)] | None = None
    columns: Annotated[int, Meta(ge=1, le=MAX_COLUMNS)] | None = None
    cells: Annotated[int, Meta(ge=0, le=MAX_CELLS)] | None = None
    built_by: Annotated[str, _one_of(*BUILT_BY)] | None = None
    sequence_move: Annotated[str, _one_of(*SEQUENCE_MOVE)] | None = None
    empty_filled_by: Annotated[str, _one_of(*EMPTY_FILLED_BY)] | None = None
    take_back: bool | None = None


class SearchLimits(_Strict, kw_only=True, frozen=True):
    """Each is lowered to the server's cap."""

    max_states: Annotated[int, Meta(ge=1)] | None = None
    max_seconds: Annotated[float, Meta(gt=0)] | None = None
    max_memory: Annotated[int | str | None, Meta(description="Bytes, or a size such as 64MiB")] = None


class ListedMove(_Strict, kw_only=True, frozen=True, omit_defaults=True):
    """As in a record."""

    source: Annotated[str, Meta(examples=["column 4", "cell 1", "foundation"])] = field(name="from")
    target: str = field(name="to")
    card: str = ""
    count: int | None = None
    auto: bool = False


Moves = Annotated[
    list[ListedMove | str] | str, Meta(description="A record's list of moves, or notation as text")
]


class SolveRequest(SearchLimits, kw_only=True, frozen=True):
    """Give `board` or `deal`. The limits may stand here, or together in `limits`."""

    board: Annotated[str | None, Meta(description="Text in any form that fcq reads")] = None
    deal: Annotated[int | str | None, Meta(description="A number; as text if it passes 2^53")] = None
    layout: Literal["columns", "rows"] | None = None
    game: Annotated[str, _one_of(*GAME_NAMES)] | None = None
    rules: RuleChanges = field(default_factory=RuleChanges)
    numbering: Annotated[str, _one_of(*NUMBERINGS)] = DEFAULT_NUMBERING
    limits: SearchLimits = field(default_factory=SearchLimits)
    goal: Goal = "any"
    short: bool = False
    optimal: bool = False
    fewest_cells: bool = False
    single_card: bool = False
    grade: bool = False
    certify: bool = False
    auto_play: Annotated[bool | None, Meta(description="With null, moves are read either way")] = None


class HintRequest(SolveRequest, kw_only=True, frozen=True):
    """The position as for a solution, and any moves since. The solving options have no effect."""

    all: bool = False
    played: Moves | None = None


class VerifyRequest(SolveRequest, kw_only=True, frozen=True):
    """The position as for a solution, and the moves to replay."""

    moves: Moves
