"""`fcq hint`: whether a game can still be won, and how."""

import json
import sys
from collections.abc import Sequence
from functools import reduce

import click

from fcq.cli import exits
from fcq.cli.inputs.selection import STDIN, load_board, load_played
from fcq.cli.options.solving import FILE, layout_option, limits_options, numbering_option, rules_options
from fcq.cli.reports.hint import Advice, advice_in_json, advice_in_words
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import write
from fcq.solver.deals import deal as deal_board
from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits
from fcq.solver.play.hints import Adviser, Hint
from fcq.solver.text.boards import Layout


@click.command("hint")
@click.argument("path", metavar="[BOARD]", required=False, type=FILE)
@click.option("--deal", type=int, metavar="N", help="A numbered deal, in place of BOARD.")
@click.option(
    "--played", metavar="FILE", type=FILE, help="The moves made so far, in any form that verify reads."
)
@click.option(
    "--all", "every_move", is_flag=True, help="Mark each legal move as winning, losing or undecided."
)
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@layout_option
@numbering_option
@rules_options
@limits_options
def command(
    path: str | None,
    deal: int | None,
    played: str | None,
    every_move: bool,
    format: str,
    layout: Layout | None,
    numbering: str,
    rules: Rules,
    limits: Limits,
) -> None:
    """Say whether a game can still be won, and give the next move.

    The move is the first of a short solution. With --played, the hint is for the position after those
    moves. If that is lost, it finds the move that lost the game.
    The limits hold for each position searched.

    \b
    Examples:
      fcq hint board.txt
      fcq hint board.txt --all
      echo 7a 7b 7c 7d | fcq hint --deal 617 --played -
    """
    if path == played == STDIN:
        raise click.UsageError("only one of the board and the moves can come from standard input")
    if path is not None and deal is None:
        start = load_board(path, rules, layout, deal_flag="--deal")
    elif deal is not None and path is None:
        start = deal_board(deal, rules, numbering)
    else:
        raise click.UsageError("name either a board file or a deal, such as --deal 24")
    moves = None if played is None else load_played(played, start)
    with ProgressBar(1, "Searching") as bar:
        advice = _advise(Adviser(rules, limits, bar.refresh), start, moves, every_move)
    write(json.dumps(advice_in_json(advice)) + "\n" if format == "json" else advice_in_words(advice))
    sys.exit(exits.INCOMPLETE if advice.hint.outcome.verdict == "failed" else exits.OK)


def _advise(adviser: Adviser, start: Board, moves: Sequence[Move] | None, every_move: bool) -> Advice:
    board = reduce(Board.play, moves or (), start)
    advice = Advice(
        board, moves, adviser.hint(board), list(adviser.judge_moves(board)) if every_move else None
    )
    for move, after in advice.choices or ():
        if advice.hint.outcome.limit and after.length is not None:  # a choice's search was luckier
            advice = advice._replace(hint=Hint(after, move, after.length + 1))
    if moves is None or advice.hint.outcome.verdict != "unsolvable":
        return advice
    blame = adviser.blame(start, moves)
    if blame.winnable_after is None:
        return advice._replace(blame=blame)
    last_chance = reduce(Board.play, moves[: blame.winnable_after], start)
    return advice._replace(blame=blame, last_chance=last_chance, better=adviser.hint(last_chance).move)
