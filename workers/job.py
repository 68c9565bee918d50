"""What a job is, and how far it has come."""

import json
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args

from msgspec import Meta, structs

from fcq.solver.model.errors import InputError, shown
from fcq.solver.model.outcome import Progress, Verdict
from fcq.solver.model.ranges import DealRanges, check_length
from fcq.solver.model.rules import RULES, Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.results.summary import Subject, Summary
from fcq.solver.version import VERSION
from fcq.workers import migrations
from fcq.workers.errors import FormatError, JobError
from fcq.workers.schema import Count, Strict, Version, fitted

FORMAT = 3  # of jobs in Redis and of exported files; migrations.py reads the earlier ones
MAX_TOTAL = 10**15  # offsets must be exact in Lua's doubles
MAX_NAME = 200
MAX_VERSIONS = 1000
MAX_PRIORITY = 999  # either way; common.lua relies on it
SOLUTIONS_UP_TO = 1_000_000
COSTLY_STATES = 100_000
FIRST_KEPT = 10_000
HARDEST_STORED = 20  # more than a summary shows, since a retry may bring some of them down

Keep = Literal["solutions", "verdicts"]
State = Literal["running", "paused", "cancelled", "done"]
KEEPS: tuple[Keep, ...] = get_args(Keep)
Made = TypeVar("Made", Rules, Limits, Settings)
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
    first_kept: int = 0  # of each verdict, the boards that keep a whole record however cheap they were
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    priority: int = 0
    earlier_limits: tuple[Limits, ...] = ()  # of the passes before the last retry, or of the jobs merged
    versions: tuple[str, ...] = ()  # of a merged job: the releases that solved its boards
    only_checks: bool = False  # whether its last retry left the unsettled boards alone

    def __post_init__(self) -> None:
        if self.keep not in KEEPS:
            raise JobError(f"a job keeps solutions or verdicts, not {self.keep!r}")
        if not all(type(number) is int and number >= 0 for number in (self.files, self.costly_states)):
            raise JobError("a job's counts must be whole numbers")
        if type(self.priority) is not int or abs(self.priority) > MAX_PRIORITY:
            raise JobError(f"a priority is a whole number from -{MAX_PRIORITY} to {MAX_PRIORITY}")
        if not 0 < self.total <= MAX_TOTAL:
            raise JobError(f"a job holds 1 to {MAX_TOTAL:,} boards, not {self.total:,}")

    @cached_property
    def total(self) -> int:
        return self.files + self.deals.total

    @property
    def subject(self) -> Subject:
        return Subject(
            self.settings, self.files, self.deals, self.name, self.earlier_limits, versions=self.versions
        )

    @property
    def retried_verdicts(self) -> tuple[Verdict, ...]:
        """Those of the boards that its latest retry takes up."""
        searched: tuple[Verdict, ...] = () if self.only_checks else ("undecided", "failed")
        return (*searched, "unsolvable") if self.settings.certify else searched

    @property
    def memory_for_retry(self) -> int:
        """What a worker needs for the whole of a pass that has losses to check."""
        return max(self.settings.certify_memory, 0 if self.only_checks else self.settings.limits.max_memory)

    def files_in(self, span: range) -> range:
        return range(span.start, min(span.stop, self.files))

    def deal_at(self, offset: int) -> int:
        return self.deals.at(offset - self.files)

    def deals_in(self, span: range) -> Sequence[int]:
        return self.deals.numbers(max(span.start - self.files, 0), max(span.stop - self.files, 0))

    def spec(self) -> str:
        """What was asked for, as JSON. Lua never reads it, so large deal numbers stay exact."""
        fields = {name: getattr(self, name) for name in _Spec.__struct_fields__}
        fields |= {"deals": self.deals.stored, "settings": self.settings.to_json()}
        return json.dumps(fields | {"earlier_limits": list(map(asdict, self.earlier_limits))})

    @classmethod
    def from_spec(cls, fields: object, format: int, name: str, job_id: str, is_new: bool = False) -> "Job":
        """The limit on listed deals holds only for a job that `is_new` here. Raises FormatError."""
        try:
            spec = fitted(migrations.current_spec(fields, format), _Spec)
            settings = _settings_of(spec.settings)
            if is_new:
                check_length(spec.deals)
            deals = DealRanges.from_stored(spec.deals, settings.numbering) if spec.deals else DealRanges()
            passes = tuple(_made(Limits, limits) for limits in spec.earlier_limits)
            read: dict[str, Any] = {"settings": settings, "deals": deals, "earlier_limits": passes}
            return cls(name=name, id=job_id, **structs.asdict(spec) | read)
        except InputError as error:
            raise FormatError(f"fcq {VERSION} cannot read the settings of job {name} ({error})") from None


class _Spec(Strict):
    keep: str
    files: Count
    deals: str
    settings: dict[str, Any]  # which `Settings` checks
    costly_states: Count = COSTLY_STATES
    first_kept: Count = 0
    priority: int = 0
    earlier_limits: list[object] = []  # noqa: RUF012
    versions: Annotated[tuple[Version, ...], Meta(max_length=MAX_VERSIONS)] = ()
    only_checks: bool = False


def _settings_of(stored: dict[str, Any]) -> Settings:
    """A rule that is absent has its default, whatever the game."""
    rules = {name: rule.default for name, rule in RULES.items()} | fitted(
        stored.get("rules", {}), dict[str, Any]
    )
    return _made(
        Settings, stored | {"rules": _made(Rules, rules), "limits": _made(Limits, stored.get("limits", {}))}
    )


def _made(kind: type[Made], stored: object) -> Made:
    """A field that this release does not know might change what the others mean."""
    values = fitted(stored, dict[str, Any])
    for unknown in values.keys() - kind.__dataclass_fields__.keys():
        raise FormatError(f"unknown field {shown(unknown)}")
    return kind(**values)


def default_keep(total: int, settings: Settings) -> Keep:
    asks_for_moves = any(option.is_about_moves for option in settings.options.values())
    return "solutions" if total <= SOLUTIONS_UP_TO or asks_for_moves else "verdicts"


def first_kept(total: int, keep: Keep) -> int:
    """In a large sweep the rare verdicts are what counts, and nobody knows beforehand which is rare."""
    return FIRST_KEPT if total > SOLUTIONS_UP_TO and keep == "verdicts" else 0


def check_job_name(name: str) -> None:
    if not (
        isinstance(name, str) and 0 < len(name) <= MAX_NAME and name.isprintable() and name == name.strip()
    ):
        raise JobError(f"a job's name is 1 to {MAX_NAME} printable characters, with no space at either end")


def check_format(found: int, subject: str) -> None:
    if found > FORMAT:
        raise FormatError(
            f"{subject} is in format {found} and fcq {VERSION} reads up to {FORMAT}; upgrade fcq"
        )


class LongSearch(NamedTuple):
    board: str  # its source, or words such as `deal 24`
    progress: Progress

    def to_text(self) -> str:
        return json.dumps([self.board, *self.progress])

    @classmethod
    def from_text(cls, text: bytes) -> "LongSearch | None":
        if not text:
            return None
        board, *figures = json.loads(text)
        return cls(board, Progress(*figures[: len(Progress._fields)]))  # a later release may say more


class Work(NamedTuple):
    """A chunk in hand."""

    worker: str
    job: str
    span: range
    search: LongSearch | None


@dataclass(frozen=True, kw_only=True)
class JobStatus:
    """A job at one instant. Times are seconds since 1970, by the server's clock.

    The first six fields and `seconds_left` are public. In `summary`, boards that await a retry are pending.
    """

    job: Job
    state: State
    summary: Summary
    submitted: float
    finished: float | None
    rate: float | None  # boards a second over the last minute or so, while workers are at the job

    counters: dict[str, int]  # of the stored records, those that await a retry included
    hardest: dict[int, int]  # offset -> states, costliest first
    seconds_a_board: float | None  # of one core, in this pass
    added: float  # to this server, by submit or import
    format: int  # that it is stored in
    revision: int  # grows with every change
    retries: int  # times that it was started again after it had ended, on this server
    is_retrying: bool
    checks_pending: int  # losses that await the checker in this retry
    cursor: int  # no board from here on has been claimed in this pass
    unsolved: tuple[range, ...]  # the chunks before the cursor that this pass has yet to finish, in order
    in_hand: tuple[Work, ...]  # those of them that a worker holds

    @property
    def seconds_left(self) -> float | None:
        return self.work_left / self.rate if self.rate else None

    @property
    def work_left(self) -> int:
        """The boards to solve, and the losses to check."""
        return self.summary.pending + self.checks_pending

    @property
    def is_only_checking(self) -> bool:
        """Whether a retry runs in which no undecided or failed board awaits a search."""
        return (
            self.is_retrying
            and self.summary.count("undecided") + self.summary.count("failed") == self.unsettled
        )

    @property
    def unsettled(self) -> int:
        """The undecided and failed boards, those that await a retry included."""
        return self.counters.get("undecided", 0) + self.counters.get("failed", 0)

    @property
    def unconfirmed(self) -> int:
        """The losses that are not certified."""
        return self.counters.get("unsolvable", 0) - self.counters.get("certified", 0)

    @property
    def long_searches(self) -> list[LongSearch]:
        """The longest first."""
        found = [work.search for work in self.in_hand if work.search]
        return sorted(found, key=lambda search: -search.progress.seconds)

    @property
    def final_up_to(self) -> int:
        """This pass will change nothing before this offset."""
        return self.unsolved[0].start if self.unsolved else self.cursor

    def spans(self, start: int = 0) -> Iterator[tuple[range, bool]]:
        """The offsets from `start` on that may have records, and whether this pass has finished with them."""
        for gap in (*self.unsolved, range(self.cursor, self.job.total)):
            if start < gap.start:
                yield range(start, gap.start), True
            if self.is_retrying and start < gap.stop:
                yield range(max(start, gap.start), gap.stop), False
            start = max(start, gap.stop)
