"""What came of solving one board, and how far a solver has come with it."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fcq.solver.model.cards import DECK

Verdict = Literal["solved", "unsolvable", "undecided", "failed"]
Limit = Literal["states", "seconds", "memory"]
Extra = Mapping[str, int | float | str | bool | None]
VERDICTS: tuple[Verdict, ...] = ("solved", "unsolvable", "undecided", "failed")
GRADES = {"easy": 50, "medium": 10, "hard": 1, "expert": 0}  # the fewest of 100 simple tries that win
BYTES_A_MOVE = 2
TAKEN_BACK = 1 << 15  # marks a packed move from the foundations
MAX_LAYERS = 16
REFUTED = "FALSE LOSS: the search called this board lost, but the checker found a win; please report it"


def takes_back(packed_moves: bytes) -> bool:
    return max(packed_moves[1::BYTES_A_MOVE], default=0) >= TAKEN_BACK >> 8


class Optimality(NamedTuple):
    """What the goal "optimal" proved."""

    optimal: bool
    lower_bound: int | None  # no win has fewer moves


class FewestCells(NamedTuple):
    """What the search for the fewest cells proved."""

    fewest_cells: int | None  # None unless one cell fewer is proved to lose
    cells_lower_bound: int
    cells: int | None = None  # how many the board was played with, if not as many as its rules say


class Grade(NamedTuple):
    """How hard a win is. Both are None for a board that was not won."""

    grade: str | None
    simple_play: float | None  # the share of tries that simple play won


class Proof(NamedTuple):
    """Which search closed a lost board: the last of `layers`, or the real game under all of them.

    `layers` has up to MAX_LAYERS relaxations, from the coarsest on. Each is the set of the cards that
    are pinned in it, with a bit for each index into DECK, and contains the one before.
    """

    search: Literal["relaxation", "real"]
    layers: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        layers = [[str(card) for at, card in enumerate(DECK) if pinned >> at & 1] for pinned in self.layers]
        return {"search": self.search, "layers": layers}


UNAIDED = Proof("real", ())


class Outcome(NamedTuple):
    """A verdict and its cost. Whatever a job did not keep is None.

    `optimality`, `fewest_cells` and `grade` are its findings: each is None unless the settings asked for
    it. Their own fields have the names that a record gives them. Only a loss has a `proof`; and it is
    `certified` or not only if the settings asked for that.
    """

    verdict: Verdict
    limit: Limit | None = None
    states: int | None = None
    seconds: float | None = None
    packed_moves: bytes | None = None  # read by `packing.unpack_moves`
    error: str | None = None
    optimality: Optimality | None = None
    fewest_cells: FewestCells | None = None
    grade: Grade | None = None
    proof: Proof | None = None
    certified: bool | None = None  # False if the checker met a limit

    def with_lower_bound(self, bound: int | None) -> "Outcome":
        """No win has fewer moves than `bound`. If this one has no more, it is a shortest."""
        return self._replace(optimality=Optimality(self.length is not None and self.length == bound, bound))

    @property
    def length(self) -> int | None:
        return None if self.packed_moves is None else len(self.packed_moves) // BYTES_A_MOVE

    @property
    def cells(self) -> int | None:
        """How many cells the board was played with, if the fewest were looked for."""
        return self.fewest_cells.cells if self.fewest_cells else None

    @property
    def extra(self) -> Extra | None:
        """The findings as one flat mapping, in a record's order, or None if there are none."""
        if not (self.optimality or self.fewest_cells or self.grade):
            return None
        fields = {}
        for finding in (self.optimality, self.fewest_cells, self.grade):
            if finding:
                fields.update(finding._asdict())
        if self.cells is None:
            fields.pop("cells", None)
        return fields


Poll = Callable[[], object] | None  # called during long work, which whatever it raises ends
LONG_SECONDS = 1.0  # a search that has taken so long is worth showing


# Readers are too many and too small to hand a poll down, so a caller that must bound them sets this one.
reading_poll: ContextVar[Poll] = ContextVar("reading_poll", default=None)


def poll_reading() -> None:
    if poll := reading_poll.get():
        poll()


class Progress(NamedTuple):
    """Of the search of one board."""

    seconds: float
    states: int
    memory: int  # bytes, as `max_memory` counts them
    phase: str  # docs/queue.md lists them


@dataclass(slots=True)
class Batch:
    """Deals that are being solved at one call."""

    seconds: float  # after which no deal but the first is started
    outcomes: list[Outcome] = field(default_factory=list)
