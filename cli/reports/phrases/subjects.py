"""What a summary is a summary of, in words."""

from fcq.cli.flags import limit_flags, solving_flags
from fcq.cli.reports.phrases.rules import rules_in_brief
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
        "Games" if subject.all_rules[1:] else "Game": "; ".join(map(game_in_brief, subject.all_rules)),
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


def game_in_brief(rules: Rules) -> str:
    return f"{rules.game} ({rules_in_brief(rules.to_json())})" + (f", {rules.caveat}" if rules.caveat else "")


def passes_in_words(subject: Subject) -> str:
    return "; then ".join(map(limit_flags, subject.passes))
