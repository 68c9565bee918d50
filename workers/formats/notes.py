"""A note: the limit, the error and the findings of an outcome, as a block stores them in JSON."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta

from fcq.solver.model.outcome import (
    FewestCells,
    Grade,
    Limit,
    Optimality,
    Outcome,
)
from fcq.workers.jobs.schema import Strict

MAX_ERROR = 1 << 17  # characters
_NOTED = ("limit", "error", "extra")

_Field = Literal[
    "optimal", "lower_bound", "fewest_cells", "cells_lower_bound", "cells", "grade", "simple_play"
]
_Value = bool | int | float | Annotated[str, Meta(max_length=60)] | None


class Note(Strict):
    limit: Limit | None = None
    error: Annotated[str, Meta(max_length=MAX_ERROR)] | None = None
    extra: dict[_Field, _Value] | None = None


class NoteTable:
    """Each distinct note once. Most boards share one of a few, so their indexes pack into a bit or two."""

    def __init__(self) -> None:
        self.distinct: list[dict[str, Any]] = []
        self._indexes: dict[object, int] = {}

    def index(self, outcome: Outcome) -> int:
        optimality = outcome.optimality
        kind = optimality and type(optimality.optimal)  # since True == 1
        key = outcome.limit, outcome.error, optimality, kind, outcome.fewest_cells, outcome.grade
        if key not in self._indexes:
            self._indexes[key] = len(self.distinct)
            error = outcome.error and outcome.error.encode(errors="backslashreplace").decode()[:MAX_ERROR]
            note = outcome.limit, error, outcome.extra
            self.distinct.append({name: value for name, value in zip(_NOTED, note, strict=True) if value})
        return self._indexes[key]


def findings_in(extra: Mapping[_Field, Any]) -> tuple[Optimality | None, FewestCells | None, Grade | None]:
    """The reverse of `Outcome.extra`. A finding is there if any of its fields is."""
    optimality = Optimality(extra.get("optimal", False), extra.get("lower_bound"))
    fewest_cells = FewestCells(
        extra.get("fewest_cells"), extra.get("cells_lower_bound", 0), extra.get("cells")
    )
    grade = Grade(extra.get("grade"), extra.get("simple_play"))
    return (
        optimality if extra.keys() & Optimality._fields else None,
        fewest_cells if extra.keys() & FewestCells._fields else None,
        grade if extra.keys() & Grade._fields else None,
    )
