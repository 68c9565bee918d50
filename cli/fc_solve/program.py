"""One run of the drop-in, from its arguments to its exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import TextIO

from fcq.cli.fc_solve import printing
from fcq.cli.fc_solve.arguments import Request, parse
from fcq.cli.fc_solve.face_down import face_down_heights, playable
from fcq.cli.flags import with_flags
from fcq.cli.inputs.boards import load_board_and_text
from fcq.cli.inputs.files import STDIN
from fcq.cli.terminal.writing import note, write
from fcq.solver.model.board import Board
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.rules import NamedRules
from fcq.solver.model.settings import Limits
from fcq.solver.play.promising_line import promising_line
from fcq.solver.results.record import Record
from fcq.solver.solving.library import solve
from fcq.solver.solving.single_card import split_runs
from fcq.solver.text import Asked
from fcq.solver.version import VERSION

ANY_VERDICT, ANY_FAULT = 0, 255  # PySolFC takes status 1 for a missing program

# PySolFC looks for the name at the start of the help, and for "version N.N.N".
VERSION_TEXT = f"fc-solve\nfcq {VERSION}, standing in for libfreecell-solver version 5.0.0\n"
HELP = """\
fc-solve [flags] [board_file|-]

This is fcq, standing in for Freecell Solver's program. With no file it reads standard input.

Output:
  -m, -sam        the moves alone, or with the states     (default: the states alone)
  -sn, -snx       moves in standard notation; -snx counts runs to an empty column
  -p, -t          a line for each column; T for 10
  -sel            say "Iterations count exceeded." when a limit stops the search
  -hoi            at a limit, print a promising start
  -i              print progress lines (also --iter-output-step N, -s and -pi)
  -o FILE         write the answer to FILE

Rules:
  -g GAME, --freecells-num N, --stacks-num N, --decks-num N,
  --sequences-are-built-by alternate_color|suit|rank, --sequence-move limited|unlimited,
  --empty-stacks-filled-by any|kings|none

Search:
  -mi N, -mss N   give up after N states
  -opt            look for a short solution
  Presets (-l NAME) and tuning flags are accepted, and fcq's own search runs.

Example:
  fcq fc-solve -m -snx -opt board.txt
"""


def run(arguments: list[str]) -> int:
    try:
        request = parse(arguments)
        if request.question:
            write(VERSION_TEXT if request.question == "--version" else HELP)
        else:
            _answer(request)
    except BrokenPipeError:
        raise
    except (InputError, OSError) as error:
        note(with_flags(error))
        return ANY_FAULT
    return ANY_VERDICT


def _answer(request: Request) -> None:
    style, rules = request.style, request.rules
    if request.ignored:
        note(f"Note: as in fc-solve, what follows the board's name is ignored: {' '.join(request.ignored)}")
    if request.board != STDIN and not Path(request.board).exists():
        raise InputError(f'Could not open file "{request.board}" for input. Exiting.')
    asked = Asked(NamedRules.all_of(rules), in_doubt="columns")
    (board, *_), text = load_board_and_text(request.board, asked, first_only=True)
    with _opened(request.output) as output:
        if style.progress:
            write(printing.progress_lines(0, 0, 0, board, style))
        face_down = face_down_heights(text, board)
        outcome, moves = _playable_win(board, request, face_down)
        verdict, states = outcome.verdict, outcome.states or 1
        if verdict == "undecided" and style.hint:
            line = promising_line(board)
            moves = (
                playable(board, split_runs(board, line) if request.moves_single_cards else line, face_down)
                or []
            )
        if style.progress and (reached := (states - 1) // request.progress_step * request.progress_step):
            last = reduce(Board.play, moves or (), board)
            write(printing.progress_lines(reached, len(moves or ()), states, last, style))
        if moves is not None:
            output.writelines(printing.line_of_play(board, moves, style))
        output.write(printing.closing_lines(verdict, states, states, style))
        output.flush()
    if rules.caveat:
        note(f"Note: this verdict is for {rules.game} {rules.caveat}.")
    if outcome.limit and not style.show_limits:
        note(f"Note: a limit on {outcome.limit} stopped the search, so the game may yet be winnable.")


def _playable_win(board: Board, request: Request, face_down: list[int]) -> tuple[Outcome, list[Move] | None]:
    record = _solve(board, request)
    if record.moves is None or not any(face_down):
        return record.outcome, record.moves
    moves = playable(board, record.moves, face_down)
    if moves is None:  # a run that is limited always has the room to be spelt out
        limited = _solve(replace(board, rules=replace(board.rules, sequence_move="limited")), request).moves
        moves = limited and playable(board, limited, face_down)
    if moves is None:
        note("Note: the wins that were found move face-down cards in a run, so the game may yet be winnable.")
        return record.outcome._replace(verdict="undecided"), None
    return record.outcome, moves


def _solve(board: Board, request: Request) -> Record:
    limits, goal = Limits(max_states=request.max_states), "short" if request.shorten else "any"
    record = solve(board, limits, goal=goal, single_card=request.moves_single_cards)
    if record.verdict == "failed":
        raise InputError(f"fcq failed on this board: {record.outcome.error}")
    return record


@contextmanager
def _opened(name: str | None) -> Iterator[TextIO]:
    if name is None:
        yield sys.stdout
        return
    try:
        file = Path(name).open("w", encoding="ascii")  # noqa: SIM115
    except OSError:
        raise InputError(f"Could not open output file '{name}' for writing!") from None
    with file:
        yield file
