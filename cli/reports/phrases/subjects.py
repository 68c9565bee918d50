"""What a summary is a summary of, in words."""

from fcq.cli.flags import limit_flags, solving_flags
from fcq.cli.terminal.writing import plural, printable
from fcq.solver.model.rules import Rules
from fcq.solver.results.subject import Subject
from fcq.solver.results.summary import Summary


def subject_lines(summary: Summary) -> dict[str, str]:
    """By their labels."""
    if not (subject := summary.subject):
        return {}
    lines = {
        "Job": printable(subject.job or ""),
        "Boards": boards_in_words(subject),
        "Game": rules_in_brief(subject.settings.rules),
        "Options": solving_flags(subject.settings),
        "Limits": passes_in_words(subject),
        "Version": f"fcq {summary.version}",
    }
    return {label: text for label, text in lines.items() if text}


def boards_in_words(subject: Subject) -> str:
    boards = [f"{plural(subject.files, 'board')} from files"] if subject.files else []
    if subject.deals.total:
        boards.append(f"{subject.settings.numbering} deals {subject.deals.brief()}")
    return " and ".join(boards)


def rules_in_brief(rules: Rules) -> str:
    pairs = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in rules.to_json().items())
    return f"{rules.game} ({pairs})"


def passes_in_words(subject: Subject) -> str:
    return "; then ".join(map(limit_flags, subject.passes))
