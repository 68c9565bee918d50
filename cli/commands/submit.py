"""`fcq submit`: queue a job."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import click

from fcq.cli import exits
from fcq.cli.following import check_fits_several, report_job, report_jobs, see_through
from fcq.cli.inputs.boards import BoardSpool
from fcq.cli.inputs.selection import Selection, open_inputs
from fcq.cli.looking import open_queue
from fcq.cli.options.output import output_options
from fcq.cli.options.queue import check_output_is_wanted, redis_option, wait_option
from fcq.cli.options.solving import settings_options, shard_option, study_options
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.rules import RULES, NamedRules, Rules
from fcq.solver.model.settings import Settings
from fcq.solver.model.shards import Shard
from fcq.workers import JobError
from fcq.workers.errors import NoLocalQueueError
from fcq.workers.job import KEEPS, MAX_PRIORITY, SOLUTIONS_UP_TO, Job, Keep, check_job_name
from fcq.workers.queue import Submission

_COUNTED = ("cells", "columns", "decks")
_FOR_THE_QUEUE = ("--name", "--keep", "--priority", "--redis-url")  # and --wait, which has no value


class Submit(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["words"] = list(args)  # to say them again with `solve`
        return super().parse_args(ctx, args)


@click.command("submit", cls=Submit)
@study_options
@shard_option
@settings_options
@click.option("--name", metavar="JOB", help="A name for the job.  [default: job-1, job-2, ...]")
@click.option(
    "--keep",
    type=click.Choice(KEEPS),
    help="Store every solution, or only verdicts and the records of costly boards.  "
    f"[default: solutions up to {SOLUTIONS_UP_TO:,} boards, or if a flag asks for them]",
)
@click.option(
    "--priority",
    type=click.IntRange(-MAX_PRIORITY, MAX_PRIORITY),
    default=0,
    metavar="N",
    help="Higher goes first. Small jobs go before all.",
)
@wait_option
@output_options
@redis_option
def submit_command(
    selection: Selection,
    shard: Shard | None,
    settings: Settings,
    name: str | None,
    keep: Keep | None,
    priority: int,
    wait: bool,
    output: Output,
    redis_url: str | None,
) -> None:
    """Queue boards or numbered deals, and print the job's name.

    BOARD is a file of one board or many, a folder of them, or - for standard input. The numeric rule flags
    take lists and ranges, which make a job for each mix.

    \b
    Examples:
      fcq submit boards/*.txt
      fcq submit --deals 1-32000 --wait --only unsolvable
      fcq submit --deals 1-100000000 --name sweep --max-seconds 10
      fcq submit --deals 1-100000000 --shard 3/16 --name sweep/3
      fcq submit --deals 1-1000 --freecells-num 0-4 --stacks-num 6,8,10 --name grid
    """
    check_output_is_wanted(output, wait)
    output.check(settings)
    if name is not None:
        check_job_name(name)
    if is_study := len(selection.mixes) > 1:
        check_fits_several(output)
        if selection.paths:
            check_files_fit([mix.rules for mix in selection.mixes])
    with (
        or_solving_here([mix.rules for mix in selection.mixes]),
        open_inputs(selection, settings, shard=shard) as inputs,
        open_queue(redis_url) as queue,
    ):
        mixes = [mix.over(NamedRules.all_of(inputs.settings.rules)) for mix in selection.mixes]
        names: Sequence[str | None] = job_names(name, mixes, queue.names()) if is_study else [name]
        keep = keep or ("solutions" if output.needs_moves else None)
        jobs = queue.submit_together(
            Submission(
                boards_for(inputs.boards, mix),
                inputs.deals,
                replace(inputs.settings, rules=mix),
                its_name,
                keep,
                priority,
                inputs.whole,
            )
            for mix, its_name in zip(mixes, names, strict=True)
        )
        if not wait:
            write("".join(job.name + "\n" for job in jobs))
        job = jobs[-1]
        queued = f"{plural(job.total, 'board')} queued"
        what = (
            f"Study {job.name.rpartition('/')[0]}: {len(jobs)} jobs of {queued}"
            if is_study
            else f"Job {job.name}: {queued}"
        )
        note(f"{what}, keeping {job.keep}{_why(job)}.")
        see_through(queue, jobs, wait)
        if wait:
            sys.exit(report_jobs(queue, jobs, output) if is_study else report_job(queue, job, output))


@contextmanager
def or_solving_here(mixes: Sequence[Rules]) -> Iterator[None]:
    """Where there can be no queue, give the commands that do the same work without one."""
    try:
        yield
    except NoLocalQueueError as error:
        context, flags = click.get_current_context(), {RULES[rule].flag: rule for rule in varying(mixes)}
        words = list(_without([*_FOR_THE_QUEUE, *flags], iter(context.meta["words"])))
        note(f"Error: {error}. Or do the same work here, on every core:")
        for mix in mixes:
            own = [f"{flag}={getattr(mix, rule)}" for flag, rule in flags.items()]
            note(f"    fcq solve {' '.join(map(_quoted, [*own, *words]))}")
        context.exit(exits.BAD_INPUT)


def _without(flags: Sequence[str], words: Iterator[str]) -> Iterator[str]:
    for word in words:
        if word == "--":
            yield from (word, *words)
        elif word in flags:
            next(words)
        elif word != "--wait" and word.partition("=")[0] not in flags:
            yield word


def _quoted(word: str) -> str:
    """For cmd and PowerShell alike. A backslash is special only before a quote."""
    if re.fullmatch(r"[-\w./\\:=*?]+", word):
        return word
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2", word).replace('"', '""') + '"'


def _why(job: Job) -> str:
    if not job.first_kept:
        return ""
    return f", and whole records of the first {job.first_kept:,} of each (--keep solutions keeps all)"


def varying(mixes: Sequence[Rules]) -> list[str]:
    return [rule for rule in _COUNTED if len({getattr(mix, rule) for mix in mixes}) > 1]


def job_names(study: str | None, mixes: Sequence[Rules], taken: Sequence[str]) -> list[str]:
    """Such as `grid/cells=2,columns=8`. Raises JobError if one is in use."""
    if study is None:
        used = {name.partition("/")[0] for name in taken}
        study = next(name for number in count(1) if (name := f"study-{number}") not in used)
    rules, stem = varying(mixes), study.removesuffix("/")
    names = [f"{stem}/" + ",".join(f"{rule}={getattr(mix, rule)}" for rule in rules) for mix in mixes]
    for name in names:
        check_job_name(name)
        if name in taken:
            raise JobError(
                f"there is already a job named {name!r}, so nothing was queued; choose another --name"
            )
    return names


def check_files_fit(mixes: Sequence[Rules]) -> None:
    if set(varying(mixes)) - {"cells"}:
        raise InputError(
            "a board from a file has its own columns and decks, so only --freecells-num can be a list"
        )


def boards_for(boards: BoardSpool, mix: Rules) -> Iterator[tuple[str, Board]]:
    """They were read with the most cells. Raises BoardError if a board's cards do not fit."""
    for source, board in boards:
        try:
            yield source, board if board.rules == mix else board.with_cells(mix.cells)
        except BoardError as error:
            raise BoardError(f"{source}: {error}") from None
