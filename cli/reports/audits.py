"""What `fcq certify` prints."""

from collections import Counter

from fcq.cli.reports.phrases.records import name_in_words
from fcq.cli.terminal.folding import fold
from fcq.cli.terminal.writing import plural
from fcq.solver.play.auditing import Audit
from fcq.solver.text.records import Statement


def audit_line(statement: Statement, line: int | None, found: Audit) -> str:
    """The rules are spelt out, since a verdict on another game than the reader expects would mislead."""
    name = name_in_words(statement.source, statement.deal, statement.numbering) or "the board"
    if board := statement.board:
        changes = [f"{rule} {value}" for rule, value in board.rules.changes().items()]
        name += f" ({', '.join([board.rules.game, *changes])})"
    if found.status == "refuted":
        words = f"REFUTED: {found.detail}"
    else:
        words = "certified lost" if found.status == "certified" else f"stopped by --max-{found.detail}"
        words += f", {plural(found.positions, 'position')}"
    return f"{'' if line is None else f'line {line}: '}{name}: {words}\n"


def audit_totals(counts: Counter[str]) -> str:
    parts = [f"{counts['certified']:,} certified lost", f"{counts['refuted']:,} refuted"]
    others = {
        "stopped": "stopped by a limit",
        "replayed": "replayed to a win",
        "unchecked": "with no loss or moves to check",
    }
    parts += [f"{counts[status]:,} {words}" for status, words in others.items() if counts[status]]
    return fold(f"{plural(counts.total(), 'record')}: {', '.join(parts)}")
