"""What a job is, and how far it has come."""

import json
import uuid
from dataclasses import dataclass, field
from typing import Literal, get_args

from fcq.solver.errors import InputError
from fcq.solver.ranges import DealRanges
from fcq.solver.settings import Settings
from fcq.solver.summary import Summary
from fcq.solver.version import VERSION
from fcq.workers.errors import FormatError, JobError

FORMAT = 1  # of jobs in Redis and of exported files; every release must read all earlier formats
MAX_TOTAL = 10**15  # offsets must be exact in Lua's doubles
MAX_NAME = 200
SOLUTIONS_UP_TO = 1_000_000
COSTLY_STATES = 100_000
HARDEST_KEPT = 20

Keep = Literal["solutions", "verdicts"]
State = Literal["running", "paused", "cancelled", "done"]
KEEPS: tuple[Keep, ...] = get_args(Keep)
STATES: tuple[State, ...] = get_args(State)


@dataclass(frozen=True, kw_only=True)
class Job:
    """Boards from files, then numbered deals. A board's offset is its place in that order, from 0."""

    name: str
    settings: Settings
    keep: Keep
    files: int
    deals: DealRanges
    costly_states: int = COSTLY_STATES
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __post_init__(self) -> None:
        if self.keep not in KEEPS:
            raise JobError(f"a job keeps solutions or verdicts, not {self.keep!r}")
        if not all(type(number) is int and number >= 0 for number in (self.files, self.costly_states)):
            raise JobError("a job's counts must be whole numbers")
        if not 0 < self.total <= MAX_TOTAL:
            raise JobError(f"a job holds 1 to {MAX_TOTAL:,} boards, not {self.total:,}")

    @property
    def total(self) -> int:
        return self.files + self.deals.total

    def files_in(self, span: range) -> range:
        return range(span.start, min(span.stop, self.files))

    def deals_in(self, span: range) -> list[range]:
        return list(self.deals.spans(max(span.start - self.files, 0), max(span.stop - self.files, 0)))

    def spec(self) -> str:
        """What was asked for, as JSON. Lua never reads it, so large deal numbers stay exact."""
        fields = {name: getattr(self, name) for name in ("keep", "files", "costly_states")}
        return json.dumps(fields | {"deals": str(self.deals), "settings": self.settings.to_json()})

    @classmethod
    def from_spec(cls, spec: str | bytes, name: str, job_id: str) -> "Job":
        """Raises FormatError."""
        try:
            fields = json.loads(spec)
            settings = Settings.from_json(fields.pop("settings"))
            listed = fields.pop("deals")
            deals = DealRanges.parse(listed, settings.numbering) if listed else DealRanges()
            return cls(name=name, id=job_id, settings=settings, deals=deals, **fields)
        except (InputError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise FormatError(f"fcq {VERSION} cannot read the settings of job {name} ({error})") from None


@dataclass(frozen=True, kw_only=True)
class JobStatus:
    """A job at one instant. Times are seconds since 1970, by the server's clock."""

    job: Job
    state: State
    summary: Summary
    submitted: float
    finished: float | None
    hardest: dict[int, int]  # offset -> states, costliest first
    added: float  # to this server, by submit or import
    revision: int  # grows with every change
    cursor: int  # no board from here on has been claimed
    unsolved: tuple[range, ...]  # the chunks before the cursor that have no results yet, in order

    @property
    def frontier(self) -> int:
        """Every board before this offset has its result."""
        return self.unsolved[0].start if self.unsolved else self.cursor

    def solved_spans(self, start: int = 0) -> list[range]:
        """The offsets from `start` on that have results."""
        spans = []
        for gap in (*self.unsolved, range(self.cursor, self.cursor)):
            spans.append(range(start, gap.start))
            start = max(start, gap.stop)
        return list(filter(None, spans))


def default_keep(total: int) -> Keep:
    return "solutions" if total <= SOLUTIONS_UP_TO else "verdicts"


def check_name(name: str) -> None:
    if not (0 < len(name) <= MAX_NAME and name.isprintable() and name == name.strip()):
        raise JobError(f"a job's name is 1 to {MAX_NAME} printable characters, with no space at either end")


def check_format(found: int, subject: str) -> None:
    if found > FORMAT:
        raise FormatError(
            f"{subject} is in format {found} and fcq {VERSION} reads up to {FORMAT}; upgrade fcq"
        )
