"""The report for people: numbered moves for a few boards, a table for many, and the totals."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fcq.cli.terminal import plural, printable
from fcq.solver.board import Board
from fcq.solver.moves import FOUNDATION, Move
from fcq.solver.outcome import VERDICTS, Outcome
from fcq.solver.record import Record
from fcq.solver.rules import Rules
from fcq.solver.summary import Summary

if TYPE_CHECKING:
    from fcq.cli.report import Output

FEW_BOARDS = 3


def text_report(records: Iterator[Record], summary: Summary, output: "Output") -> Iterator[str]:
    with_moves = summary.total <= FEW_BOARDS if output.moves is None else output.moves
    listed = False
    for record in records:
        if with_moves:
            yield ("\n" if listed else "") + _in_full(record)
        else:
            yield ("" if listed else _TABLE_HEAD) + _table_row(record)
        listed = True
    if not listed or summary.total > 1:
        yield ("\n" if listed else "") + totals(summary)


def totals(summary: Summary) -> str:
    """The counts by verdict, and what they cost."""
    counts = {verdict: summary.count(verdict) for verdict in VERDICTS} | {"pending": summary.pending}
    parts = [f"{count:,} {name}" for name, count in counts.items() if count or name in VERDICTS[:3]]
    text = f"{plural(summary.done + summary.pending, 'board')}: {', '.join(parts)}\n"
    if summary.done:
        text += f"Searched {plural(summary.counters['states'], 'state')} in {duration(summary.seconds)}"
        text += f"; solutions average {summary.mean_length:.1f} moves\n" if summary.mean_length else "\n"
    return text


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
    if seconds < 600:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"


def describe_move(move: Move, board: Board) -> str:
    """A move that is about to be played on `board`, in a player's words."""
    cards = " ".join(map(str, board.cards_at(move.source)[-move.count :]))
    if move.target == FOUNDATION:
        target = "the foundation"
    elif under := board.cards_at(move.target):
        target = f"{move.target}, onto {under[-1]}"
    else:
        target = f"empty {move.target}" if move.target.kind == "column" else str(move.target)
    return f"Move {cards} from {move.source} to {target}"


def _name(record: Record) -> str:
    if record.deal is None:
        return "standard input" if record.source == "-" else printable(record.source or "")
    numbering = record.settings.numbering
    return f"deal {record.deal}" if numbering == "microsoft" else f"{numbering} deal {record.deal}"


def _in_full(record: Record) -> str:
    board, outcome = record.board, record.outcome
    game = f" ({board.rules.game})" if board and board.rules.game != Rules.game else ""
    lines = [f"{_name(record)}{game}: {_verdict_in_words(outcome)}"]
    if board:
        lines += ["", *str(board).splitlines()]
    if board and record.moves:
        lines.append("")
        for number, move in enumerate(record.moves, 1):
            lines.append(f"{number:>4}. {describe_move(move, board)}")
            board = board.play(move)
    return "\n".join(lines) + "\n"


def _verdict_in_words(outcome: Outcome) -> str:
    words: str = outcome.verdict
    if outcome.verdict == "solved":
        words += ", moves not kept" if outcome.length is None else f" in {plural(outcome.length, 'move')}"
    elif outcome.verdict == "unsolvable":
        words += ", no line of play wins"
    elif outcome.limit:
        words += f", stopped by --max-{outcome.limit}; a higher limit may decide it"
    if outcome.error:
        words += f": {printable(outcome.error)}"
    if outcome.states is not None and outcome.seconds is not None:
        words += f" ({plural(outcome.states, 'state')}, {duration(outcome.seconds)})"
    return words


def _row(verdict: str, moves: str, states: str, time: str, board: str) -> str:
    # The name comes last, because rows are printed before the longest name is known.
    return f"{verdict:<10} {moves:>6} {states:>12} {time:>9}  {board}\n"


_TABLE_HEAD = _row("Verdict", "Moves", "States", "Time", "Board")


def _table_row(record: Record) -> str:
    outcome = record.outcome
    remark = f"stopped by --max-{outcome.limit}" if outcome.limit else outcome.error
    return _row(
        outcome.verdict,
        "-" if outcome.length is None else str(outcome.length),
        "-" if outcome.states is None else f"{outcome.states:,}",
        "-" if outcome.seconds is None else duration(outcome.seconds),
        _name(record) + (f"  ({printable(remark)})" if remark else ""),
    )
