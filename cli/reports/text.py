"""The report for people: numbered moves for a few boards, a table for many, and the totals."""

from collections.abc import Iterable, Iterator
from functools import reduce

from fcq.cli.reports import phrasing
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import fold, plural, printable
from fcq.solver.model.automatic import turns_of
from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import HARDEST_SHOWN, Summary
from fcq.solver.text.standard import in_lines, marked, move_code

FEW_BOARDS = 3


def text_entries(records: Iterable[Record], summary: Summary, output: Output) -> str:
    if _is_in_full(summary, output):
        return "\n".join([_in_full(record, output) for record in records])
    is_mixed = _is_mixed(summary)
    return "".join([_table_row(record, is_mixed) for record in records])


def _is_in_full(summary: Summary, output: Output) -> bool:
    with_moves = summary.total <= FEW_BOARDS if output.moves is None else output.moves
    return with_moves or output.notation or output.positions


def _is_mixed(summary: Summary) -> bool:
    return bool(summary.subject and summary.subject.other_rules and summary.subject.all_rules[1:])


def text_report(
    entries: Iterator[str], summary: Summary, output: Output, settings: Settings
) -> Iterator[str]:
    listed, in_full, is_mixed = False, _is_in_full(summary, output), _is_mixed(summary)
    for text in entries:
        if in_full:
            yield ("\n" if listed else "") + text
        else:
            yield ("" if listed else _TABLE_HEAD) + text
        listed = True
    key = f"\n{phrasing.GRADE_KEY}\n" if settings.grade else ""
    if listed and not in_full:
        yield key
    if not listed or summary.total > 1:
        yield ("\n" if listed else "") + totals(summary, settings.fewest_cells)
    lines = phrasing.subject_lines(summary)
    if output.summary or summary.done > HARDEST_SHOWN:
        yield statistics(summary, settings.fewest_cells)
    elif listed and in_full:  # each board has named its own
        lines = {}
    else:
        lines = {label: text for label, text in lines.items() if label in ("Boards", "Game", "Games")}
    yield "".join(fold(text, f"{label}: ") for label, text in lines.items())
    if output.summary and summary.hardest:
        rows = "".join(_table_row(record, is_mixed) for record in summary.hardest)
        yield f"\nThe hardest, by states searched:\n{_TABLE_HEAD}{rows}{key}"


def totals(summary: Summary, cells_vary: bool = False) -> str:
    """The counts by verdict, and what they cost."""
    counts = summary.counts
    parts = [f"{count:,} {name}" for name, count in counts.items() if count or name in VERDICTS[:3]]
    if summary.certified is not None:
        parts[VERDICTS.index("unsolvable")] += f" ({summary.certified:,} certified)"
    cells = f", with up to {MAX_CELLS} cells" if cells_vary else ""
    text = fold(f"{plural(summary.done + summary.pending, 'board')}{cells}: {', '.join(parts)}")
    if summary.done:
        length = f"; solutions average {summary.mean_length:.1f} moves" if summary.mean_length else ""
        text += fold(phrasing.cost_in_words(summary) + length)
    return text


def statistics(summary: Summary, cells_vary: bool = False) -> str:
    """The win rate, and the spread of lengths and times."""
    text = ""
    if rate := summary.win_rate:
        share, interval = phrasing.rate_in_words(rate)
        doubt = phrasing.open_cases(summary)
        share = f"at least {share}" if doubt else share
        text += fold(f"{phrasing.rate_title(cells_vary)}: {share} (95% interval {interval}{doubt})")
    if grades := summary.grades:
        text += fold("Grades: " + ", ".join(f"{count:,} {grade}" for grade, count in grades.items()))
    if lengths := summary.length_spread:
        text += fold(f"Moves: {phrasing.lengths_in_words(lengths)}")
    if times := summary.time_spread:
        text += fold(f"Time: {phrasing.times_in_words(times)}")
    return text


def _in_full(record: Record, output: Output) -> str:
    board, name = record.board, phrasing.name_in_full(record.source, record.deal, record.settings.numbering)
    lines = fold(_verdict_in_words(record), f"{name} ({record.rules.in_brief()}): ").splitlines()
    if found := "; ".join(phrasing.findings(record)):
        lines += fold(f"{found[0].upper()}{found[1:]}.").splitlines()
    if record.auto_play and record.moves and record.auto_moves is None:
        lines.append(phrasing.NEEDS_PLAIN_PLAY)
    if board and (output.positions or not output.notation):
        lines += ["", *marked(board).splitlines()]
    if board and record.moves:
        lines += _solution(board, record.moves, output)
    return "\n".join(lines) + "\n"


def _solution(board: Board, moves: list[Move], output: Output) -> list[str]:
    said, positions = [], []
    for turn in turns_of(moves):
        move = turn[0]
        said.append(
            move_code(move, board, output.auto_play)
            if output.notation
            else phrasing.describe_move(move, board)
        )
        board = reduce(Board.play, turn, board)
        positions.append(board)
    if output.positions:
        numbered = enumerate(zip(said, positions, strict=True), 1)
        return [
            f"\n{number}. {move}\n\n{marked(position)}".removesuffix("\n")
            for number, (move, position) in numbered
        ]
    if output.notation:
        return in_lines(said)
    return ["", *(f"{number:>4}. {move}" for number, move in enumerate(said, 1))]


def _verdict_in_words(record: Record) -> str:
    outcome = record.outcome
    words: str = outcome.verdict
    if record.auto_moves:
        words += f" in {phrasing.moves_in_words(record.auto_moves)}"
    elif outcome.verdict == "solved":
        words += ", moves not kept" if outcome.length is None else f" in {plural(outcome.length, 'move')}"
    elif outcome.verdict == "unsolvable":
        words += ", no line of play wins"
    elif outcome.limit:
        words += f", stopped by --max-{outcome.limit}; a higher limit may decide it"
    if outcome.error:
        words += f": {printable(outcome.error)}"
    if outcome.states is not None and outcome.seconds is not None:
        words += f" ({plural(outcome.states, 'state')}, {phrasing.duration(outcome.seconds)})"
    return words


def _row(verdict: str, moves: str, states: str, time: str, board: str, remark: str = "") -> str:
    # The name comes last, because rows are printed before the longest name is known.
    figures = f"{verdict:<10} {moves:>5} {states:>11} {time:>8}  "
    return fold(remark and f"  ({remark})", figures + board, indent=len(figures) + 2)


_TABLE_HEAD = _row("Verdict", "Moves", "States", "Time", "Board")


def _table_row(record: Record, names_game: bool) -> str:
    outcome = record.shown
    has_remark = outcome.limit or outcome.error or outcome.extra or outcome.certified is not None
    words = phrasing.remarks(record, brief=True) if has_remark else []
    remark = "; ".join([record.rules.in_brief(), *words] if names_game else words)
    return _row(
        outcome.verdict,
        "-" if outcome.length is None else str(outcome.length),
        "-" if outcome.states is None else f"{outcome.states:,}",
        "-" if outcome.seconds is None else phrasing.duration(outcome.seconds),
        phrasing.board_name(record),
        remark,
    )
