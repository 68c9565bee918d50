"""What the user asks of a report."""

from dataclasses import dataclass

from fcq.solver.model.errors import InputError
from fcq.solver.model.outcome import Verdict


@dataclass(frozen=True)
class Output:
    """How the user wants results shown."""

    format: str = "text"
    only: tuple[Verdict, ...] = ()
    summary: bool = False
    moves: bool | None = None
    notation: bool = False
    positions: bool = False

    def __post_init__(self) -> None:
        if self.notation or self.positions:
            flag = "--notation" if self.notation else "--positions"
            if self.format != "text" or self.summary or self.moves is False:
                raise InputError(
                    f"{flag} prints solutions as text, so not with --format, --summary or --no-moves"
                )

    def shows(self, verdict: Verdict) -> bool:
        """Whether boards with this verdict are printed, so that a caller can skip making their records."""
        return not self.summary and (not self.only or verdict in self.only)
