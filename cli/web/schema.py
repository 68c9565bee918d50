"""What a request may hold. The OpenAPI description is made from these."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct, field

from fcq.solver.model.games import GAME_NAMES
from fcq.solver.model.numberings import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import (
    RULES,
    Rule,
)
from fcq.solver.model.settings import OPTIONS, Goal


def _one_of(*names: str) -> Meta:
    """Not a Literal, because the solver's own refusal suggests a name that is near."""
    return Meta(extra_json_schema={"enum": list(names)})


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True, frozen=True):
    pass


def _kind(rule: Rule) -> Any:
    if isinstance(rule.values, range):
        return Annotated[int, Meta(ge=rule.values[0], le=rule.values[-1], description=rule.help)]
    return bool if isinstance(rule.default, bool) else Annotated[str, _one_of(*rule.values)]


class SearchLimits(_Strict, kw_only=True, frozen=True):
    """Each is lowered to the server's cap."""

    max_states: Annotated[int, Meta(ge=1)] | None = None
    max_seconds: Annotated[float, Meta(gt=0)] | None = None
    max_memory: Annotated[int | str | None, Meta(description="Bytes, or a size such as 64MiB")] = None


if TYPE_CHECKING:
    RuleChanges = _Strict
    _Options = SearchLimits
else:
    _struct = partial(defstruct, kw_only=True, frozen=True)
    _changes = [(name, _kind(rule) | None, None) for name, rule in RULES.items()]
    _about = {"__doc__": "Each replaces the game's own rule, or the one that the board states."}
    RuleChanges = _struct("RuleChanges", _changes, bases=(_Strict,), namespace=_about)
    _options = [(name, Annotated[bool, Meta(description=each.help)], False) for name, each in OPTIONS.items()]
    _Options = _struct("Options", _options, bases=(SearchLimits,))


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


class SolveRequest(_Options, kw_only=True, frozen=True):
    """Give `board` or `deal`. The limits may stand here, or together in `limits`."""

    board: Annotated[str | None, Meta(description="Text in any form that fcq reads")] = None
    deal: Annotated[int | str | None, Meta(description="A number; as text if it passes 2^53")] = None
    layout: Literal["columns", "rows"] | None = None
    game: Annotated[str, _one_of(*GAME_NAMES)] | None = None
    rules: RuleChanges = field(default_factory=RuleChanges)
    numbering: Annotated[str, _one_of(*NUMBERINGS)] = DEFAULT_NUMBERING
    limits: SearchLimits = field(default_factory=SearchLimits)
    goal: Goal = "any"
    auto_play: Annotated[bool | None, Meta(description="With null, moves are read either way")] = None


class HintRequest(SolveRequest, kw_only=True, frozen=True):
    """The position as for a solution, and any moves since. The solving options have no effect."""

    all: bool = False
    played: Moves | None = None


class VerifyRequest(SolveRequest, kw_only=True, frozen=True):
    """The position as for a solution, and the moves to replay."""

    moves: Moves
