"""What a request may hold, and the OpenAPI description that is made from it."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, defstruct, field

from fcq.solver.model.games import GAME_NAMES
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.model.ranges import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import RULES, Rule
from fcq.solver.model.settings import OPTIONS, Goal
from fcq.solver.version import VERSION

_TEXT, _FLAG, _LIST = {"type": "string"}, {"type": "boolean"}, {"type": "array"}
_COUNT = {"type": ["integer", "null"]}
_MOVE = {"$ref": "#/components/schemas/ListedMove"}
_MOVES = {"type": ["array", "null"], "items": _MOVE}
_VERDICT = {"verdict": {"enum": list(VERDICTS)}, "limit": {"enum": ["states", "seconds", "memory", None]}}


def _one_of(*names: str) -> Meta:
    """Not a Literal, because the solver's own refusal suggests a name that is near."""
    return Meta(extra_json_schema={"enum": list(names)})


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True, frozen=True):
    pass


def _kind(rule: Rule) -> Any:
    if isinstance(rule.values, range):
        count = Annotated[int, Meta(ge=rule.values[0], le=rule.values[-1], description=rule.help)]
        return count | Annotated[str, _one_of(rule.word)] if rule.word else count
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

    source: Annotated[str | None, Meta(examples=["column 4", "cell 1"])] = field(default=None, name="from")
    target: Annotated[str, Meta(examples=["foundation", "redeal"])] = field(name="to")
    card: str | None = ""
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


def description() -> dict[str, Any]:
    (solve, hint, verify), schemas = msgspec.json.schema_components(
        (SolveRequest, HintRequest, VerifyRequest), ref_template="#/components/schemas/{name}"
    )
    record = _object(**_VERDICT, board=_TEXT, moves=_MOVES, states=_COUNT)
    advice = _object(**_VERDICT, board=_TEXT, move={"anyOf": [_MOVE, {"type": "null"}]}, length=_COUNT)
    fault = {"type": ["string", "null"]}
    replay = _object(wins=_FLAG, illegal_move=_COUNT, fault=fault, auto_play=_FLAG, board=_TEXT, moves=_MOVES)
    job = {"name": "job", "in": "query", "required": True, "schema": _TEXT}
    return {
        "openapi": "3.1.0",
        "info": {"title": "fcq", "version": VERSION, "description": "docs/serving.md has every field."},
        "paths": {
            "/api/solve": {
                "post": _operation("A record, as `fcq solve --format jsonl` prints it", record, solve)
            },
            "/api/hint": {"post": _operation("What `fcq hint --format json` prints", advice, hint)},
            "/api/verify": {
                "post": _operation("Whether moves win, or the first illegal one", replay, verify)
            },
            "/api/jobs": {
                "get": _operation(
                    "What `fcq status --format json` prints", _object(jobs=_LIST, workers=_LIST)
                )
            },
            "/health": {"get": _operation("That the service is up", _object(status=_TEXT, version=_TEXT))},
            "/report": {"get": _operation("A job's report", _TEXT, kind="text/html") | {"parameters": [job]}},
        },
        "components": {"schemas": schemas},
    }


def _object(**properties: object) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _operation(
    summary: str, reply: object, request: object = None, kind: str = "application/json"
) -> dict[str, Any]:
    refusal = _content(_object(error=_TEXT))
    responses = {
        "200": {"description": summary, **_content(reply, kind)},
        "4XX": {"description": "Refused, for the cause that it names", **refusal},
        "503": {"description": "Busy, or the queue cannot be read", **refusal},
    }
    body = {"requestBody": {"required": True, **_content(request)}} if request else {}
    return {"summary": summary, **body, "responses": responses}


def _content(schema: object, kind: str = "application/json") -> dict[str, Any]:
    return {"content": {kind: {"schema": schema}}}
