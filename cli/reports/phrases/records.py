"""Results in a player's words, for the text report and the page alike."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fcq.cli.terminal.writing import plural, printable
from fcq.solver.model.board import Board
from fcq.solver.model.moves import FOUNDATION, Move
from fcq.solver.model.numberings import DEFAULT_NUMBERING, numbering_matters
from fcq.solver.model.outcome import FewestCells, Grade, Optimality, Verdict
from fcq.solver.model.progress import Progress
from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.results.record import Record

if TYPE_CHECKING:
    from fcq.solver.play.verifying import Convention

GRADE_KEY = "Beside each grade is the share of tries that simple play won."
NEEDS_PLAIN_PLAY = "Turn automatic moves off: they would send home a card that this win needs."
_CERTIFIED = {True: "certified", False: "not certified: the checker met a limit"}


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
    if seconds < 600:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"


def describe_move(move: Move, board: Board) -> str:
    """A move that is about to be played on `board`, in a player's words."""
    cards = " ".join(map(str, board.cards_moved(move)))
    if move.target == FOUNDATION:
        target = "the foundation"
    elif under := board.cards_at(move.target):
        target = f"{move.target}, onto {under[-1]}"
    else:
        target = f"empty {move.target}" if move.target.kind == "column" else str(move.target)
    return f"Move {cards} from {'the ' * (move.source == FOUNDATION)}{move.source} to {target}"


def moves_in_words(moves: Sequence[Move]) -> str:
    """How many there are of the player's own, and of any automatic ones."""
    automatic = sum(move.auto for move in moves)
    own = plural(len(moves) - automatic, "move")
    return f"{own}, and {plural(automatic, 'automatic one')}" if automatic else own


def how_moves_were_read(convention: "Convention") -> str:
    how = "as written, with nothing sent home unasked"
    if convention.auto_play:
        how = "as a player's own, with automatic moves after each"
    if convention.greedy:
        how += ": greedy ones, which send home every card that fits"
    return f"The moves were read {how}{', and with cells that close up' * convention.cells_close_up}."


def board_name(record: Record) -> str:
    return name_in_words(record.source, record.deal, record.settings.numbering)


def name_in_words(source: str | None, deal: int | None, numbering: str) -> str:
    if deal is None:
        return "standard input" if source == "-" else printable(source or "")
    return f"deal {deal}" if numbering == DEFAULT_NUMBERING else f"{numbering} deal {deal}"


def name_in_full(source: str | None, deal: int | None, numbering: str) -> str:
    """For a line that stands alone, and so must name the numbering wherever that matters."""
    is_named = deal and numbering_matters(deal, numbering)
    return f"{numbering} deal {deal}" if is_named else name_in_words(source, deal, numbering)


def search_in_words(board: str, progress: Progress) -> str:
    """A search that is still running."""
    seconds = duration(progress.seconds) if progress.seconds >= 600 else f"{progress.seconds:.0f} s"
    memory = f", {progress.memory / (1 << 20):,.0f} MiB" if progress.memory else ""
    return f"{printable(board)}: {seconds}, {plural(progress.states, 'state')}{memory}, {progress.phase}"


def remarks(record: Record, brief: bool = False) -> list[str]:
    """What else there is to say about a board besides its verdict and cost."""
    outcome = record.outcome
    stopped = [f"stopped by --max-{outcome.limit}"] if outcome.limit else []
    return [*stopped, *([printable(outcome.error)] if outcome.error else []), *findings(record, brief)]


def findings(record: Record, brief: bool = False) -> list[str]:
    """What the solving options found out. `brief` is for a table, which GRADE_KEY explains."""
    outcome = record.shown
    return [
        *(
            _optimality_in_words(outcome.optimality, outcome.verdict, record.auto_play)
            if outcome.optimality
            else ()
        ),
        *(_fewest_cells_in_words(outcome.fewest_cells) if outcome.fewest_cells else ()),
        *(_grade_in_words(outcome.grade, brief) if outcome.grade else ()),
        *(() if outcome.certified is None else [_CERTIFIED[outcome.certified]]),
    ]


# Stored findings may hold any plain value, so what follows looks at their types.


def _optimality_in_words(found: Optimality, verdict: Verdict, auto_play: bool) -> list[str]:
    if found.optimal:
        return ["proved shortest" + ", counting automatic moves" * auto_play]
    words = ["not proved shortest"] if verdict == "solved" else []
    if verdict != "unsolvable" and isinstance(found.lower_bound, int) and found.lower_bound:
        words.append(f"any win takes at least {plural(found.lower_bound, 'move')}" + " in all" * auto_play)
    return words


def _fewest_cells_in_words(found: FewestCells) -> list[str]:
    fewest, least = found.fewest_cells, found.cells_lower_bound
    if isinstance(fewest, int):
        return [f"needs {plural(fewest, 'cell')}" if fewest else "needs no cells"]
    if not isinstance(least, int):
        return []
    if least > MAX_CELLS:
        return [f"lost even with {MAX_CELLS} cells"]
    return ["fewest cells not proved" + (f", at least {least}" if least else "")]


def _grade_in_words(found: Grade, brief: bool) -> list[str]:
    words = [f"graded {printable(str(found.grade))}"] if found.grade else []
    if isinstance(share := found.simple_play, int | float) and 0 <= share <= 1:
        if brief and words:
            return [f"{words[0]}, {share:.0%} won"]
        words.append(f"simple play wins {share * 100:.3g}% of tries")
    return words
