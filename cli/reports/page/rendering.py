"""The page of a job's or a run's results."""

import math
import shlex
import time
from collections.abc import Iterator
from itertools import takewhile

from fcq.cli.flags import settings_flags
from fcq.cli.reports.output import Output
from fcq.cli.reports.page.charts import length_bars, time_bars
from fcq.cli.reports.page.listing import MOST_OF_A_VERDICT, Listing
from fcq.cli.reports.page.templates import rendered
from fcq.cli.reports.phrases import summaries
from fcq.cli.reports.phrases.rules import describe_rules, game_title
from fcq.cli.reports.phrases.subjects import subject_lines
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.subject import Subject
from fcq.solver.results.summary import Summary

LONGEST_DEALS = 10_000  # characters
SCRIPTS = ("dom.js", "position.js", "felt.js", "player.js", "list.js", "start.js")


def page_report(
    records: Iterator[Record],
    summary: Summary,
    output: Output,
    settings: Settings,
    deadline: float = math.inf,
) -> Iterator[str]:
    """Records are read until `deadline`, by the monotonic clock."""
    listing = Listing(takewhile(lambda _: time.monotonic() < deadline, records))
    whole_report = None
    if time.monotonic() >= deadline and listing.read < summary.done and summary.subject:
        whole_report = f"fcq results --format html -- {shlex.quote(summary.subject.job or '')} > report.html"
    hardest = [listing.include(record) for record in summary.hardest if output.wants(record.outcome)]
    rows = listing.rows(first_served=[*hardest, *listing.longest])
    sample = next(iter(listing.records or summary.hardest), None)
    rules = (
        sample.settings.rules if sample and not (summary.subject and summary.subject.all_rules[1:]) else None
    )
    yield rendered(
        "page.html",
        SCRIPTS,
        subject=subject_lines(summary),
        game=game_title(rules.game) if rules else "Results",
        rules=rules and describe_rules(rules, settings.fewest_cells),
        summary=summary,
        total=summary.done + summary.pending,
        counts=summary.counts,
        words=summaries,
        length_bars=length_bars(summary),
        time_bars=time_bars(summary),
        rows=rows,
        hardest=hardest,
        left_out=listing.left_out(summary),
        moves_left_out=sum(row["length"] is not None and row["moves"] is None for row in rows),
        most_of_a_verdict=MOST_OF_A_VERDICT,
        output=output,
        whole_report=whole_report,
        cells_vary=settings.fewest_cells,
        dealt=_dealt(summary.subject),
    )


def _dealt(subject: Subject | None) -> dict[str, str | None] | None:
    """For a search for a deal that is not listed."""
    if not subject or not subject.deals.total:
        return None
    deals = str(subject.deals)
    return {
        "deals": deals if len(deals) <= LONGEST_DEALS else None,
        "flags": settings_flags(subject.settings),
    }
