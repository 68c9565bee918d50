"""A study: a job for each mix of some rules."""

from collections.abc import Iterator, Sequence
from itertools import count

from fcq.cli.inputs.spool import BoardSpool
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.rules import Rules
from fcq.workers import JobError
from fcq.workers.jobs.job import check_job_name

_COUNTED = ("cells", "columns", "decks")


def varying(mixes: Sequence[Rules]) -> list[str]:
    return [rule for rule in _COUNTED if len({getattr(mix, rule) for mix in mixes}) > 1]


def job_names(study: str | None, mixes: Sequence[Rules], taken: Sequence[str]) -> list[str]:
    """Such as `grid/cells=2,columns=8`. Raises JobError if one is in use."""
    if study is None:
        used = {name.partition("/")[0] for name in taken}
        study = next(name for number in count(1) if (name := f"study-{number}") not in used)
    rules, stem = varying(mixes), study.removesuffix("/")
    names = [f"{stem}/" + ",".join(f"{rule}={getattr(mix, rule)}" for rule in rules) for mix in mixes]
    for name in names:
        check_job_name(name)
        if name in taken:
            raise JobError(
                f"there is already a job named {name!r}, so nothing was queued; choose another --name"
            )
    return names


def check_files_fit(mixes: Sequence[Rules]) -> None:
    if set(varying(mixes)) - {"cells"}:
        raise InputError(
            "a board from a file has its own columns and decks, so only --freecells-num can be a list"
        )


def boards_for(boards: BoardSpool, mix: Rules) -> Iterator[tuple[str, Board]]:
    """They were read with the most cells. Raises BoardError if a board's cards do not fit."""
    for source, board in boards:
        try:
            yield source, board if board.rules == mix else board.with_cells(mix.cells)
        except BoardError as error:
            raise BoardError(f"{source}: {error}") from None
