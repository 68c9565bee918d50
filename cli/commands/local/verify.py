"""`fcq verify`: replay a solution, or all that a job has stored."""

import sys
from collections import Counter

import click

from fcq.cli import exits
from fcq.cli.inputs.boards import load_board
from fcq.cli.inputs.files import STDIN, name_of
from fcq.cli.inputs.moves import load_solution
from fcq.cli.options.jobs import complete_job
from fcq.cli.options.redis_url import redis_option
from fcq.cli.options.solving import FILE, layout_option, rules_options
from fcq.cli.reports.phrases.records import board_name
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import plural, printable, write
from fcq.solver.model.cards import KING
from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.rules import FREECELL, Rules
from fcq.solver.text.boards import Layout


@click.command("verify")
@click.argument("board", required=False, type=FILE)
@click.argument("solution", required=False, type=FILE)
@click.option(
    "--job",
    metavar="JOB",
    shell_complete=complete_job,
    help="Replay every solution that this job has stored.",
)
@layout_option
@rules_options
@redis_option
def command(
    board: str | None,
    solution: str | None,
    job: str | None,
    layout: Layout | None,
    rules: Rules,
    redis_url: str | None,
) -> None:
    """Replay a solution, and name its first illegal move. Exits 0 only for a win.

    SOLUTION is a file, or - for standard input, in any form that fcq or fc-solve prints.

    \b
    Examples:
      fcq verify board.txt solution.txt
      fc-solve -m board.txt | fcq verify board.txt -
      fcq verify --job sweep
    """
    if job is not None:
        if board or layout or rules != FREECELL:
            raise click.UsageError("a job has its own boards and rules, so give --job alone")
        sys.exit(_verify_job(job, redis_url))
    if board is None or solution is None:
        raise click.UsageError("name a board file and a solution file, or --job JOB")
    if board == solution == STDIN:
        raise click.UsageError("only one of the board and the solution can come from standard input")
    sys.exit(_verify_file(board, solution, rules, layout))


def _verify_file(board: str, solution: str, rules: Rules, layout: Layout | None) -> int:
    replay = load_solution(solution, load_board(board, rules, layout))
    moves = plural(len(replay.moves), "move")
    if replay.wins:
        write(f"A win in {moves}.\n")
        return exits.OK
    if replay.fault:
        write(f"Not a win: {printable(replay.fault)}.\n\nThe position before that move:\n")
    elif replay.moves:
        left = sum(KING - rank for rank in replay.board.foundations)
        write(f"Not a win: after {moves}, all legal, the foundations lack {plural(left, 'card')}.\n\n")
    else:
        write(f"Not a win: no moves were found in {printable(name_of(solution))}.\n\n")
    write(str(replay.board))
    return exits.FAILURE


def _verify_job(name: str, url: str | None) -> int:
    from fcq.cli.queueing.opening import open_queue  # Redis takes longer to import than a file to replay

    counts = Counter[str]()
    with open_queue(url) as queue:
        job = queue.job(name)
        summary = queue.status(job).summary
        with ProgressBar(summary.count("solved"), "Replaying") as bar:
            for done, record in enumerate(queue.results(job, wait=False, only=["solved"]), 1):
                try:
                    counts["not kept" if record.moves is None else "won"] += 1
                except IllegalMoveError as error:
                    counts["wrong"] += 1
                    write(f"{board_name(record)}: {error}\n")
                bar.update(done)
    stored = plural(counts["won"] + counts["wrong"], "stored solution")
    write(f"Job {job.name}: {counts['won']:,} of {stored} replayed to a win.\n")
    unchecked = {
        "solved with the moves not kept": counts["not kept"],
        **{verdict: summary.count(verdict) for verdict in ("unsolvable", "undecided", "failed")},
        "pending": summary.pending,
    }
    if parts := [f"{count:,} {state}" for state, count in unchecked.items() if count]:
        write(f"Nothing to replay for the rest: {', '.join(parts)}.\n")
    if counts["wrong"]:
        return exits.FAILURE
    return exits.for_results(summary)
