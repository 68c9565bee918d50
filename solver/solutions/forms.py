"""Finding the steps in a solution's file, in whichever of fcq's or fc-solve's forms it is."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from fcq.solver.board import Board
from fcq.solver.errors import BoardError, InputError
from fcq.solver.reading import parse_board
from fcq.solver.reading.words import clean, decode, quote
from fcq.solver.solutions.sentences import from_code, from_json, from_sentence, is_code
from fcq.solver.solutions.steps import Step, WrittenMove, WrittenPosition

MAX_BYTES = 8 << 20
MAX_STEPS = 50_000

Lines = list[tuple[str, str]]  # how to name each line in a message, and its text
_NUMBER = re.compile(r"^(?:[-*>] )?(?:[0-9]{1,6}[.):] )?")
_WORD = re.compile(r"[^\s,;]+")
_MOVE = re.compile(r"move\b(?!:? *$)(?!.*: (?:solved|unsolvable|undecided))", re.IGNORECASE)
_BETWEEN_POSITIONS = re.compile(r"^[ \t]*={20}[ \t\r]*$", re.MULTILINE)
_CELLS_LINE = re.compile(r"Freecells:.*\n")
_SOLUTION_STARTS = "-=-=-=-=-=-=-=-=-=-=-=-"


def read_steps(data: str | bytes, board: Board) -> Sequence[Step]:
    """The steps of a solution that is meant for `board`. Raises InputError, which names the line."""
    if len(data) > MAX_BYTES:
        raise InputError(f"too big for a solution: the limit is {MAX_BYTES >> 20} MiB")
    text = clean(decode(data))
    found = _in_json(text, board) if re.match(r'\s*(?:\{\s*"|\[\s*[{"\]])', text) else _in_text(text, board)
    steps = [step for step, _ in zip(found, range(MAX_STEPS + 1), strict=False)]
    if len(steps) > MAX_STEPS:
        raise InputError(f"too long for a solution: the limit is {MAX_STEPS:,} moves")
    if any(isinstance(step, WrittenMove) and step.count and is_code(step.text) for step in steps):
        # Notation that counts its runs means one card where it gives no count.
        return [replace(step, most_to_empty=1) if isinstance(step, WrittenMove) else step for step in steps]
    return steps


def _in_text(text: str, board: Board) -> Iterator[Step]:
    lines = [
        (f"line {number}", _NUMBER.sub("", " ".join(words).strip('"')))
        for number, line in enumerate(text.splitlines(), 1)
        if (words := line.partition("#")[0].split())
    ]
    if any(_MOVE.match(line) for _, line in lines):
        yield from _sentences(lines, board)
    elif _BETWEEN_POSITIONS.search(text):
        yield from _positions(text, board)
    else:
        yield from _codes(lines, board)


def _sentences(lines: Lines, board: Board) -> Iterator[Step]:
    """The lines that begin with "Move", and any of codes alone, as when hints are added to typed moves."""
    for where, line in lines:
        words = _WORD.findall(line)
        if _MOVE.match(line):
            is_coded = line[4] == ":"
            yield from_code(where, line[5:].strip(), board.rules) if is_coded else from_sentence(where, line)
        elif line == line.lower() and all(map(is_code, words)):  # 4C 2H is a row of a position
            yield from (from_code(where, word, board.rules) for word in words)


def _codes(lines: Lines, board: Board) -> Iterator[Step]:
    """The lines that are mostly codes. A mistyped code among them is an error, never skipped."""
    has_begun = False
    for where, line in lines:
        words = _WORD.findall(line)
        is_board = words and words[0].endswith(":") and not words[0].lower().startswith(("moves", "solution"))
        words = [word for word in words if not word.endswith(":")]
        is_title = any(word.isalpha() and len(word) > 3 for word in words)
        is_slip = has_begun and all(len(word) <= 3 and word.isalnum() for word in words)
        if not is_board and (is_slip or 2 * sum(map(is_code, words)) >= max(len(words), 1) + is_title):
            has_begun = True
            yield from (from_code(where, word, board.rules) for word in words)


def _positions(text: str, board: Board) -> Iterator[Step]:
    """What fc-solve prints with no flags: each position, and never a move."""
    line = 1
    for number, block in enumerate(_BETWEEN_POSITIONS.split(text)[:-1]):
        drawing = block.rpartition(_SOLUTION_STARTS)[2]
        line += block.count("\n")
        where = "line " + str(line - drawing.lstrip().count("\n"))
        try:
            position = parse_board(drawing, board.rules)
        except BoardError as error:
            raise InputError(f"the position at {where}: {error}") from None
        if number or position != board:
            yield WrittenPosition(where, "the position", position)


def _in_json(text: str, board: Board) -> Iterator[Step]:
    """A list of moves, a record, or a report's records, of which the one for this board is taken."""
    values = list(_json_values(text))
    moves = values[0]
    if isinstance(moves, dict):
        records = moves.get("results", values)
        records = [record for record in records if isinstance(record, dict)] if type(records) is list else []
        if len(records) > 1:
            records = [record for record in records if _is_for(record, board)]
        if not records:
            raise InputError("none of its records is for this board")
        moves = records[0].get("moves")
        if not isinstance(moves, list):
            raise InputError(
                f'the record has no "moves"; its verdict is {quote(str(records[0].get("verdict")))}'
            )
    for number, move in enumerate(moves, 1):
        yield from_json(f"item {number}", move, board.rules)


def _is_for(record: dict[str, Any], board: Board) -> bool:
    """The cells are not compared, since --fewest-cells changes their number."""
    return _CELLS_LINE.sub("", str(record.get("board"))) == _CELLS_LINE.sub("", str(board))


def _json_values(text: str) -> Iterator[Any]:
    decoder, starts, at = json.JSONDecoder(), re.compile(r"\S"), 0
    while start := starts.search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
        except (ValueError, RecursionError):
            raise InputError("the JSON is not a solution") from None
        yield value
