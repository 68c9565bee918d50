"""What `fcq certify` prints."""

from collections import Counter
from dataclasses import dataclass, field

from fcq.cli.reports.phrases.records import name_in_full
from fcq.cli.reports.phrases.subjects import game_in_brief
from fcq.cli.terminal.folding import fold
from fcq.cli.terminal.writing import plural
from fcq.solver.model.rules import Rules
from fcq.solver.play.auditing import Audit
from fcq.solver.text.records import Statement


def audit_line(statement: Statement, line: int | None, found: Audit) -> str:
    """The rules are spelt out, since a verdict on another game than the reader expects would mislead."""
    name = name_in_full(statement.source, statement.deal, statement.numbering) or "the board"
    if board := statement.board:
        name += f" ({board.rules.in_brief()})"
    if found.status == "refuted":
        words = f"REFUTED: {found.detail}"
    else:
        words = "certified lost" if found.status == "certified" else f"stopped by --max-{found.detail}"
        words += f", {plural(found.positions, 'position')}"
    return f"{'' if line is None else f'line {line}: '}{name}: {words}\n"


@dataclass
class Audits:
    """What was checked, under which rules, and what was not."""

    statuses: Counter[str] = field(default_factory=Counter)
    rules: Counter[Rules] = field(default_factory=Counter)
    claims: Counter[str] = field(default_factory=Counter)

    def add(self, statement: Statement, found: Audit) -> None:
        is_bare_win = found.status == "unchecked" and statement.verdict == "solved"
        self.statuses["bare win" if is_bare_win else found.status] += 1
        self.claims.update(statement.claims)
        if statement.board and found.status != "unchecked":
            self.rules[statement.board.rules] += 1

    def __str__(self) -> str:
        counts = self.statuses
        text = "".join(
            fold(f"Checked {plural(count, 'record')} as {game_in_brief(rules)}")
            for rules, count in self.rules.items()
        )
        if claims := [f"`{name}` in {plural(count, 'record')}" for name, count in self.claims.items()]:
            text += fold(f"Not checked: {', '.join(claims)}")
        parts = [f"{counts['certified']:,} certified lost", f"{counts['refuted']:,} refuted"]
        others = {
            "stopped": "stopped by a limit",
            "replayed": "replayed to a win",
            "bare win": "not checked (solved with no moves kept)",
            "unchecked": "not checked (no verdict)",
        }
        parts += [f"{counts[status]:,} {words}" for status, words in others.items() if counts[status]]
        return text + fold(f"{plural(counts.total(), 'record')}: {', '.join(parts)}")
