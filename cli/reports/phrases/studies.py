"""What sets the jobs of a study apart."""

from collections.abc import Sequence
from typing import Any

from fcq.cli.reports.phrases.summaries import open_cases, rate_in_words
from fcq.solver.model.rules import Rules
from fcq.solver.results.summary import Summary


def rule_values(rules: Rules) -> dict[str, Any]:
    return {"game": rules.game} | rules.to_json()


def varying_rules(every: Sequence[Rules]) -> list[str]:
    """A rule that varies only as the game does is not counted."""
    has_one_game = len({rules.game for rules in every}) == 1

    def varies(name: str) -> bool:
        is_changed = any(getattr(rules, name) != getattr(Rules.of(rules.game), name) for rules in every)
        return len({getattr(rules, name) for rules in every}) > 1 and (has_one_game or is_changed)

    return [*([] if has_one_game else ["game"]), *filter(varies, Rules().to_json())]


def rule_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def rate_cells(summary: Summary) -> tuple[str, str]:
    """The win rate and its interval. With boards that have no verdict, the rate is a floor."""
    if not summary.win_rate:
        return "-", "-"
    share, interval = rate_in_words(summary.win_rate)
    return f">={share}" if open_cases(summary) else share, interval
