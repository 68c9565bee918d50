"""The report for people: numbered moves for a few boards, a table for many, and the totals."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fcq.cli.statistics import lengths_in_words, open_cases, rate_in_words, times_in_words
from fcq.cli.terminal import plural, printable
from fcq.cli.wording import board_name, describe_move, duration, findings, remarks
from fcq.solver.board import Board
from fcq.solver.moves import Move
from fcq.solver.outcome import VERDICTS, Outcome
from fcq.solver.record import Record
from fcq.solver.rules import Rules
from fcq.solver.solutions.notation import in_lines, move_code
from fcq.solver.summary import HARDEST_KEPT, Summary

if TYPE_CHECKING:
    from fcq.cli.report import Output

FEW_BOARDS = 3


def text_report(records: Iterator[Record], summary: Summary, output: "Output") -> Iterator[str]:
    with_moves = summary.total <= FEW_BOARDS if output.moves is None else output.moves
    listed = False
    for record in records:
        if with_moves or output.notation or output.positions:
            yield ("\n" if listed else "") + _in_full(record, output)
        else:
            yield ("" if listed else _TABLE_HEAD) + _table_row(record)
        listed = True
    if not listed or summary.total > 1:
        yield ("\n" if listed else "") + totals(summary)
    if output.summary or summary.done > HARDEST_KEPT:
        yield statistics(summary)
    if output.summary and summary.hardest:
        yield "\nThe hardest, by states searched:\n" + _TABLE_HEAD + "".join(map(_table_row, summary.hardest))


def totals(summary: Summary) -> str:
    """The counts by verdict, and what they cost."""
    counts = summary.counts
    parts = [f"{count:,} {name}" for name, count in counts.items() if count or name in VERDICTS[:3]]
    text = f"{plural(summary.done + summary.pending, 'board')}: {', '.join(parts)}\n"
    if summary.done:
        text += f"Searched {plural(summary.counters['states'], 'state')} in {duration(summary.seconds)}"
        text += f"; solutions average {summary.mean_length:.1f} moves\n" if summary.mean_length else "\n"
    return text


def statistics(summary: Summary) -> str:
    """The win rate, and the spread of lengths and times."""
    text = ""
    if rate := summary.win_rate:
        share, interval = rate_in_words(rate)
        doubt = open_cases(summary)
        text += f"Win rate: {'at least ' if doubt else ''}{share} (95% interval {interval}{doubt})\n"
    if lengths := summary.length_spread:
        text += f"Moves: {lengths_in_words(lengths)}\n"
    if times := summary.time_spread:
        text += f"Time: {times_in_words(times)}\n"
    return text


def _in_full(record: Record, output: "Output") -> str:
    board, outcome = record.board, record.outcome
    lines = [f"{board_name(record)}{_game_in_words(record)}: {_verdict_in_words(outcome)}"]
    if found := "; ".join(findings(outcome)):
        lines.append(f"{found[0].upper()}{found[1:]}.")
    if board and (output.positions or not output.notation):
        lines += ["", *str(board).splitlines()]
    if board and record.moves:
        lines += _solution(board, record.moves, output)
    return "\n".join(lines) + "\n"


def _solution(board: Board, moves: list[Move], output: "Output") -> list[str]:
    say = move_code if output.notation else describe_move
    said, positions = [], []
    for move in moves:
        said.append(say(move, board))
        board = board.play(move)
        positions.append(board)
    if output.positions:
        steps = enumerate(zip(said, positions, strict=True), 1)
        return [f"\n{number}. {move}\n\n{position}".removesuffix("\n") for number, (move, position) in steps]
    if output.notation:
        return in_lines(said)
    return ["", *(f"{number:>4}. {move}" for number, move in enumerate(said, 1))]


def _game_in_words(record: Record) -> str:
    rules = record.board.rules if record.board else record.settings.rules
    parts = [] if rules.game == Rules.game else [rules.game]
    if rules.cells != Rules.of(rules.game).cells:
        parts.append(plural(rules.cells, "cell"))
    return f" ({', '.join(parts)})" if parts else ""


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
    remark = "; ".join(remarks(outcome)) if outcome.limit or outcome.error or outcome.extra else ""
    return _row(
        outcome.verdict,
        "-" if outcome.length is None else str(outcome.length),
        "-" if outcome.states is None else f"{outcome.states:,}",
        "-" if outcome.seconds is None else duration(outcome.seconds),
        board_name(record) + (f"  ({remark})" if remark else ""),
    )
