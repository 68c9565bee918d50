"""How far a solver has come, for whoever watches it from its `poll`."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from fcq.solver.model.outcome import Outcome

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
