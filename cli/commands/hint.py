"""`fcq hint`: whether a game can still be won, and how."""

import json
import sys

import click

from fcq.cli import exits
from fcq.cli.inputs.boards import load_board
from fcq.cli.inputs.claims import load_played
from fcq.cli.inputs.files import STDIN
from fcq.cli.inputs.selection import FROM_STDIN, load_deals
from fcq.cli.options.solving import (
    FILE,
    auto_play_option,
    layout_option,
    limits_options,
    numbering_option,
    rules_options,
)
from fcq.cli.reports.answers import analysis_in_words
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import with_suit_signs, write
from fcq.solver.deals import deal
from fcq.solver.model.rules import NamedRules
from fcq.solver.model.settings import Limits
from fcq.solver.play.analysis import analyse, has_auto_play
from fcq.solver.play.hints import Hinter
from fcq.solver.text import Asked, Layout


@click.command("hint")
@click.argument("path", metavar="[BOARD]", required=False, type=FILE)
@click.option("--deal", "--deals", "number", metavar="N", help="A numbered deal, in place of BOARD.")
@click.option(
    "--played", metavar="FILE", type=FILE, help="The moves made so far, in any form that verify reads."
)
@click.option(
    "--all", "every_move", is_flag=True, help="Mark each legal move as winning, losing or undecided."
)
@auto_play_option
@click.option("--format", type=click.Choice(["text", "json"]), default="text")
@layout_option
@numbering_option
@rules_options
@limits_options
def hint_command(
    path: str | None,
    number: str | None,
    played: str | None,
    every_move: bool,
    auto_play: bool,
    format: str,
    layout: Layout | None,
    numbering: str | None,
    chosen: NamedRules,
    limits: Limits,
) -> None:
    """Say whether a game can still be won, and give the next move.

    The move is the first of a short solution. With --played, the hint is for the position after those
    moves, which may leave out the automatic ones. If that is lost, it finds the move that lost the game.
    The limits hold for each position searched.

    \b
    Examples:
      fcq hint board.txt
      fcq hint board.txt --all
      echo 7a 7b 7c 7d | fcq hint --deal 617 --played -
    """
    if played == STDIN and (path == STDIN or number == FROM_STDIN):
        raise click.UsageError("only one of the board and the moves can come from standard input")
    if path is not None and number is None:
        start, dealt, numbering = load_board(path, Asked(chosen, layout), "--deal").board, None, None
    elif number is not None and path is None:
        deals, numbering, rules = load_deals([number], numbering, chosen)
        if deals.total > 1:
            raise click.UsageError(f"a hint is for one deal, not {deals.total:,}")
        start = deal(dealt := deals.at(0), rules, numbering)
    else:
        raise click.UsageError("name either a board file or a deal, such as --deal 24")
    replay = None if played is None else load_played(played, start, auto_play)
    with ProgressBar(1, "Searching") as bar:
        hinter = Hinter(limits, poll=bar.refresh, auto_play=has_auto_play(auto_play, replay))
        analysis = analyse(hinter, start, replay, every_move=every_move)._replace(
            deal=dealt, numbering=numbering
        )
    if format == "json":
        write(json.dumps(analysis.to_json()) + "\n")
    else:
        write(with_suit_signs(analysis_in_words(analysis)))
    sys.exit(exits.INCOMPLETE if analysis.verdict == "failed" else exits.OK)
