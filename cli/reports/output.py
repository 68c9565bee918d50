"""What the user asks of a report."""

from dataclasses import dataclass

from fcq.solver.model.errors import InputError
from fcq.solver.model.outcome import GRADES, VERDICTS, Outcome, Verdict
from fcq.solver.model.settings import Settings


@dataclass(frozen=True)
class Output:
    """How the user wants results shown."""

    format: str = "text"
    only: tuple[str, ...] = ()  # verdicts and grades
    summary: bool = False
    moves: bool | None = None
    notation: bool = False
    positions: bool = False
    auto_play: bool = False
    # When several jobs make one CSV:
    columns: tuple[str, ...] | None = None
    has_header: bool = True

    def __post_init__(self) -> None:
        if self.notation or self.positions:
            flag = "--notation" if self.notation else "--positions"
            if self.format != "text" or self.summary or self.moves is False:
                raise InputError(
                    f"{flag} prints solutions as text, so not with --format, --summary or --no-moves"
                )

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        """Those of the boards that may be listed."""
        wanted = {"solved" if name in GRADES else name for name in self.only}
        return tuple(verdict for verdict in VERDICTS if verdict in wanted or not wanted)

    @property
    def may_lack_undecided(self) -> bool:
        """Whether this is a list of wins or losses, which an undecided board could have joined."""
        return not self.summary and "undecided" not in self.verdicts and self.verdicts != ("failed",)

    @property
    def needs_moves(self) -> bool:
        return bool(self.moves or self.notation or self.positions or self.auto_play)

    def check(self, settings: Settings) -> None:
        if not settings.grade and (grades := [name for name in self.only if name in GRADES]):
            raise InputError(f"--only {grades[0]} needs boards that are solved with --grade")

    def wants(self, outcome: Outcome) -> bool:
        only = self.only
        return not only or outcome.verdict in only or bool(outcome.grade and outcome.grade.grade in only)

    def shows(self, outcome: Outcome) -> bool:
        """Whether this board is printed, so that a caller can skip making its record."""
        return not self.summary and self.wants(outcome)
