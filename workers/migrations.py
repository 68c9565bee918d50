"""Reading what earlier releases stored. Everything else knows only today's format.

Blocks, stored boards and keys have only ever gained parts, so they need no converting. A job is converted in
memory whenever it is read, and in Redis only once something changes it.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterable
from typing import Any

from fcq.solver.model.outcome import GRADES
from fcq.solver.model.ranges import NUMBERINGS
from fcq.solver.model.settings import DEFAULT_MEMORY, Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary
from fcq.workers.errors import FormatError


def parse(text: str | bytes) -> Any:
    """Format 1 could hold NaN, which only Python's own parser reads. Raises FormatError."""
    try:
        return json.loads(text)
    except RecursionError:
        raise FormatError("it is nested too deeply") from None
    except ValueError as error:
        raise FormatError(str(error)) from None


def current_spec(spec: Any, format: int) -> Any:
    """Before format 3, it could hold whatever the Python API was given. That is read as it was played."""
    if format > 2 or not isinstance(spec, dict) or not isinstance(settings := spec.get("settings"), dict):
        return spec
    settings = settings | {
        name: bool(settings.get(name)) for name in ("fewest_cells", "single_card", "grade")
    }
    if str(settings.get("numbering")) not in NUMBERINGS and not spec.get("deals"):  # it was never looked at
        settings["numbering"] = Settings.numbering
    if isinstance(rules := settings.get("rules"), dict):
        counts = (name for name in ("decks", "columns", "cells") if isinstance(rules.get(name), bool))
        settings["rules"] = rules | {name: int(rules[name]) for name in counts}
    if isinstance(limits := settings.get("limits"), dict):
        seconds, memory = limits.get("max_seconds"), limits.get("max_memory")
        settings["limits"] = limits | {
            "max_states": _whole(limits.get("max_states")),
            "max_seconds": min(int(seconds), sys.float_info.max) if isinstance(seconds, int) else seconds,
            "max_memory": DEFAULT_MEMORY if memory is None else _whole(memory),
        }
    return {name: value for name, value in spec.items() if value is not None} | {"settings": settings}


def _whole(count: object) -> object:
    """What never was a limit is left for `Limits` to refuse."""
    return max(int(count), 1) if isinstance(count, int | float) and 0 < count < math.inf else count


def has_one_list_of_hardest(format: int) -> bool:
    """Whether a job's `hardest` may hold boards with no verdict, which today have a list of their own."""
    return format == 1


def count_grades(summary: Summary, wins: Iterable[Record]) -> None:
    """Format 1 had no counters of grades, so a job that began in it may lack some. Reads `wins` only then."""
    if sum((summary.grades or {}).values()) != summary.count("solved"):
        found = Counter(grade.grade for record in wins if (grade := record.outcome.grade))
        dict.update(summary.counters, {f"grade:{grade}": found[grade] for grade in GRADES})
