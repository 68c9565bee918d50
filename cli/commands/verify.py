"""`fcq verify`: replay a solution, or all that a job has stored."""

import sys
from collections import Counter

import click

from fcq.cli import exits
from fcq.cli.flags import with_flags
from fcq.cli.inputs.boards import load_board
from fcq.cli.inputs.claims import load_solution
from fcq.cli.inputs.files import STDIN, name_of
from fcq.cli.options.queue import complete_job, redis_option
from fcq.cli.options.solving import FILE, auto_play_option, layout_option, rules_options
from fcq.cli.reports.phrasing import board_name, how_moves_were_read, moves_in_words
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import plural, printable, write
from fcq.solver.model.cards import KING
from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.rules import NamedRules
from fcq.solver.text import Asked, Layout
from fcq.solver.text.standard import marked

IN_ANY_FORM = (
    "in any form that fcq reads.\n"
    "Moves look like `4h 7a 26`, `8S to 9D` or `Move 7D from column 1 to cell 2`.\n"
)


@click.command("verify")
@click.argument("board", required=False, type=FILE)
@click.argument("solution", required=False, type=FILE)
@click.option(
    "--job",
    metavar="JOB",
    shell_complete=complete_job,
    help="Replay every solution that this job has stored.",
)
@auto_play_option
@layout_option
@rules_options
@redis_option
def verify_command(
    board: str | None,
    solution: str | None,
    job: str | None,
    auto_play: bool,
    layout: Layout | None,
    chosen: NamedRules,
    redis_url: str | None,
) -> None:
    """Replay a solution, and name its first illegal move. Exits 0 only for a win.

    SOLUTION is a file, or - for standard input: standard notation, moves that name cards, or whatever fcq or
    fc-solve prints. It may leave out the automatic moves; --auto-play says that it does.

    \b
    Examples:
      fcq verify board.txt solution.txt
      fc-solve -m board.txt | fcq verify board.txt -
      fcq verify --job sweep
    """
    if job is not None:
        if board or layout or auto_play or chosen:
            raise click.UsageError("a job has its own boards and rules, so give --job alone")
        sys.exit(_verify_job(job, redis_url))
    if board is None or solution is None:
        raise click.UsageError("name a board file and a solution file, or --job JOB")
    if board == solution == STDIN:
        raise click.UsageError("only one of the board and the solution can come from standard input")
    sys.exit(_verify_file(board, solution, Asked(chosen, layout), auto_play))


def _verify_file(board: str, solution: str, asked: Asked, auto_play: bool) -> int:
    replay = load_solution(solution, load_board(board, asked), asked.rules, auto_play)
    moves = moves_in_words(replay.moves)
    reading = f"{how_moves_were_read(replay.convention)}\nPlayed as {replay.board.rules.in_brief()}.\n"
    if replay.wins:
        is_said = any(replay.convention) or sys.stdout.isatty()  # scripts compare the one line of a plain win
        write(f"A win in {moves}.\n{reading * is_said}")
        return exits.OK
    if replay.fault:
        write(f"Not a win: {printable(with_flags(replay.fault))}.\n")
    elif replay.moves:
        left = sum(KING - rank for rank in replay.board.foundations)
        write(f"Not a win: after {moves}, all legal, the foundations lack {plural(left, 'card')}.\n")
    else:
        write(f"Not checked: no moves were found in {printable(name_of(solution))}, {IN_ANY_FORM}")
    write(reading * bool(replay.moves or replay.fault) + "\n")
    if replay.fault:
        write("The position before that move:\n")
    write(marked(replay.board))
    return exits.FAILURE


def _verify_job(name: str, url: str | None) -> int:
    from fcq.cli.looking import open_queue  # Redis takes longer to import than a file to replay

    counts = Counter[str]()
    with open_queue(url) as queue:
        job = queue.job(name)
        summary = queue.status(job).summary
        with ProgressBar(summary.count("solved"), "Replaying") as bar:
            for done, record in enumerate(
                queue.results(job, wait=False, only=["solved"], whole_only=True), 1
            ):
                try:
                    counts["won"] += record.moves is not None
                except IllegalMoveError as error:
                    counts["wrong"] += 1
                    write(f"{board_name(record)}: {error}\n")
                bar.update(done)
    stored = plural(counts["won"] + counts["wrong"], "stored solution")
    write(f"Job {job.name}: {counts['won']:,} of {stored} replayed to a win.\n")
    unchecked = {
        "solved with the moves not kept": summary.count("solved") - counts.total(),
        **{verdict: summary.count(verdict) for verdict in ("unsolvable", "undecided", "failed")},
        "pending": summary.pending,
    }
    if parts := [f"{count:,} {state}" for state, count in unchecked.items() if count]:
        write(f"Nothing to replay for the rest: {', '.join(parts)}.\n")
    if counts["wrong"]:
        return exits.FAILURE
    return exits.for_results(summary)
