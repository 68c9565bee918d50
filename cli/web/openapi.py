"""The service's description of itself."""

from typing import Any

import msgspec

from fcq.cli.web.schema import HintRequest, SolveRequest, VerifyRequest
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.version import VERSION

_TEXT, _FLAG, _LIST = {"type": "string"}, {"type": "boolean"}, {"type": "array"}
_COUNT = {"type": ["integer", "null"]}
_MOVE = {"$ref": "#/components/schemas/ListedMove"}
_MOVES = {"type": ["array", "null"], "items": _MOVE}
_VERDICT = {"verdict": {"enum": list(VERDICTS)}, "limit": {"enum": ["states", "seconds", "memory", None]}}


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
