"""A note: all of an outcome but its verdict, cost and moves, as a block stores it in JSON."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta

from fcq.solver.model.cards import DECK
from fcq.solver.model.outcome import MAX_LAYERS, FewestCells, Grade, Limit, Optimality, Outcome, Proof
from fcq.workers.schema import Strict

MAX_ERROR = 1 << 17  # characters
_NOTED = ("limit", "error", "extra", "proof", "certified")

_Field = Literal[
    "optimal", "lower_bound", "fewest_cells", "cells_lower_bound", "cells", "grade", "simple_play"
]
_Value = bool | int | float | Annotated[str, Meta(max_length=60)] | None
_Pinned = Annotated[int, Meta(ge=0, lt=1 << len(DECK))]
_Proof = tuple[Literal["relaxation", "real"], Annotated[tuple[_Pinned, ...], Meta(max_length=MAX_LAYERS)]]


class Note(Strict):
    limit: Limit | None = None
    error: Annotated[str, Meta(max_length=MAX_ERROR)] | None = None
    extra: dict[_Field, _Value] | None = None
    proof: _Proof | None = None
    certified: bool | None = None

    def outcome_fields(self) -> dict[str, Any]:
        """Those that it has. A finding is there if any of its fields is."""
        extra: Mapping[Any, Any] = self.extra or {}
        fields: dict[str, Any] = {"limit": self.limit, "error": self.error, "certified": self.certified}
        fields["proof"] = self.proof and Proof(*self.proof)
        if extra.keys() & Optimality._fields:
            fields["optimality"] = Optimality(extra.get("optimal", False), extra.get("lower_bound"))
        if extra.keys() & FewestCells._fields:
            fields["fewest_cells"] = FewestCells(
                extra.get("fewest_cells"), extra.get("cells_lower_bound", 0), extra.get("cells")
            )
        if extra.keys() & Grade._fields:
            fields["grade"] = Grade(extra.get("grade"), extra.get("simple_play"))
        return {name: value for name, value in fields.items() if value is not None}


class NoteTable:
    """Each distinct note once. Most boards share one of a few, so their indexes pack into a bit or two."""

    def __init__(self) -> None:
        self.distinct: list[dict[str, Any]] = []
        self._indexes: dict[object, int] = {}

    def index(self, outcome: Outcome) -> int:
        _, limit, _, _, _, error, optimality, fewest_cells, grade, proof, certified = outcome
        kind = optimality and type(optimality.optimal)  # since True == 1
        key = limit, error, optimality, kind, fewest_cells, grade, proof, certified
        if (index := self._indexes.get(key)) is None:
            index = self._indexes[key] = len(self.distinct)
            error = error and error.encode(errors="backslashreplace").decode()[:MAX_ERROR]
            note = zip(_NOTED, (limit, error or None, outcome.extra, proof, certified), strict=True)
            self.distinct.append({name: value for name, value in note if value is not None})
        return index

    def index_of_proof(self, proof: Proof) -> int:
        """Quicker than `index`, for a loss with nothing else to note. Some sweeps have little else."""
        if (index := self._indexes.get(proof)) is None:
            index = self._indexes[proof] = len(self.distinct)
            self.distinct.append({"proof": proof})
        return index
