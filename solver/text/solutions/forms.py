"""Finding the moves in a solution's file, in whichever of the usual forms it is."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.messages import message_of
from fcq.solver.model.moves import Move
from fcq.solver.text.boards import parse_board
from fcq.solver.text.boards.lines.json_boards import json_values
from fcq.solver.text.solutions.codes import from_code, is_code, parted
from fcq.solver.text.solutions.sentences import by_card, from_json, from_sentence, is_begun_by_card
from fcq.solver.text.solutions.written import Written, WrittenMove, WrittenPosition
from fcq.solver.text.words import clean, decode, quote

MAX_BYTES = 8 << 20
MAX_MOVES = 50_000
# Each of these costs far more time or memory than its bytes. No solution within the limits above has so many.
MAX_LINES = 1_000_000
MAX_LINE_LENGTH = 1 << 20
MAX_BRACKETS = 300_000

Lines = Iterator[tuple[str, str]]  # how to name each line in a message, and its text
_NUMBER = re.compile(r"^(?:[-*>] )?(?:[0-9]{1,6}[.):] )?")
_DEAL_NUMBER = re.compile(r"^[0-9]{1,20}: ?")
_ROW = re.compile(r"(?:10|[A2-9TJQK])[HCDS](?: (?:10|[A2-9TJQK])[HCDS]){3,}+")
_CAPITAL = re.compile("[^=]*[A-Z]")
_WORD = re.compile(r"[^\s,;]+")
_MOVE = re.compile(r"move\b(?!:? *$)(?!.*: (?:solved|unsolvable|undecided))", re.IGNORECASE)
_BETWEEN_POSITIONS = re.compile(r"^[ \t]*={20}[ \t\r]*$", re.MULTILINE)
_CELLS_LINE = re.compile(r"Freecells:.*\n")
_JSON_START = re.compile(r'(?:^|(?<=}))[ \t]*(?=\{\s*["}]|\[\s*[{"]|\[\s*\]\s*\Z)', re.MULTILINE)
_SOLUTION_STARTS = "-=-=-=-=-=-=-=-=-=-=-=-"


def read_written(data: str | bytes, board: Board) -> Sequence[Written]:
    """The moves of a solution that is meant for `board`. Raises InputError, which names the line."""
    # Cleaning expands ligatures, which can make the text many times longer.
    if len(data) > MAX_BYTES or len(text := clean(decode(data))) > MAX_BYTES:
        raise InputError(f"too big for a solution: the limit is {MAX_BYTES >> 20} MiB")
    if max(map(text.count, "\n\r")) > MAX_LINES:
        raise InputError(f"too long for a solution: the limit is {MAX_LINES:,} lines")
    start = _JSON_START.search(text)
    is_json = start and not any(_in_text(text[: start.start()], board))
    return _gathered(_in_json(text, board) if is_json else _in_text(text, board))


def read_listed(moves: Iterable[object], board: Board) -> Sequence[Written]:
    """The same for a list, of `Move` objects or of whatever a JSON list of moves may hold."""
    items = (move.to_json() if isinstance(move, Move) else move for move in moves)
    return _gathered(from_json(f"item {number}", item, board.rules) for number, item in enumerate(items, 1))


def _gathered(found: Iterable[Written]) -> Sequence[Written]:
    moves = list(islice(found, MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise InputError(f"too long for a solution: the limit is {MAX_MOVES:,} moves")
    if any(isinstance(move, WrittenMove) and move.count and is_code(move.text) for move in moves):
        # Notation that counts its runs means one card where it gives no count.
        return [replace(move, most_to_empty=1) if isinstance(move, WrittenMove) else move for move in moves]
    return moves


def _in_text(text: str, board: Board) -> Iterator[Written]:
    if any(_MOVE.match(line) or by_card(where, _parts(line)[0]) for where, line in _lines(text)):
        return _sentences(_lines(text), board)
    return _positions(text, board) if _BETWEEN_POSITIONS.search(text) else _codes(text, board)


def _lines(text: str) -> Lines:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} is too long: the limit is {MAX_LINE_LENGTH:,} characters")
        if words := line.partition("#")[0].split():
            yield f"line {number}", _NUMBER.sub("", " ".join(words).strip('"'))


def _sentences(lines: Lines, board: Board) -> Iterator[Written]:
    """The lines that say moves in words, and any of codes alone, as when hints are added to typed moves."""
    for where, line in lines:
        words = _WORD.findall(line)
        if named := _by_cards(where, line):
            yield from named
        elif _MOVE.match(line):
            is_coded = line[4] == ":"
            yield from_code(where, line[5:].strip(), board.rules) if is_coded else from_sentence(where, line)
        elif is_begun_by_card(first := _parts(line)[0]):
            wrong = next((part for part in _parts(line) if not by_card(where, part)), first)
            raise InputError(
                f"{where}: {quote(wrong)} is not a move like '8S to 9D', '4H to temp' or 'AH out'"
            )
        elif all(is_code(word) and not _CAPITAL.match(word) for word in words):  # 4C 2H is a row of cards
            yield from (from_code(where, word, board.rules) for word in words)


def _parts(line: str) -> list[str]:
    return [part.strip() for part in re.split("[,;]", line.rstrip(",;"))]


def _by_cards(where: str, line: str) -> list[WrittenMove]:
    """A line's moves, if all that it has are moves that name cards."""
    moves = []
    for part in _parts(line):
        if not (move := by_card(where, part)):
            return []
        moves.append(move)
    return moves


def _codes(text: str, board: Board) -> Iterator[Written]:
    """The lines that are mostly codes. A mistyped code among them is an error, never skipped."""
    has_begun = has_joined = False
    has_positions = any(_is_row(line) and not all(map(is_code, line.split())) for _, line in _lines(text))
    for where, line in _lines(text):
        typed = _WORD.findall(_DEAL_NUMBER.sub("", line))
        is_board = typed and typed[0].endswith(":") and not typed[0].lower().startswith(("moves", "solution"))
        if is_board or (has_positions and _is_row(line)):
            continue
        typed = [word for word in typed if not word.endswith(":")]
        words = [code for word in typed for code in parted(word, board.rules, may_be_digits=has_joined)]
        is_title = any(word.isalpha() and len(word) > 3 for word in words)
        is_slip = has_begun and all(len(word) <= 3 and word.isalnum() for word in words)
        if is_slip or 2 * sum(map(is_code, words)) >= max(len(words), 1) + is_title:
            has_begun, has_joined = True, has_joined or len(words) > len(typed)
            yield from (from_code(where, word, board.rules) for word in words)


def _is_row(line: str) -> bool:
    """Whether it is a part of a position, as some programs print in place of moves. Then 4C is no code."""
    return _ROW.fullmatch(line) is not None


def _positions(text: str, board: Board) -> Iterator[Written]:
    """What fc-solve prints with no flags: each position, and never a move."""
    line = 1
    for number, block in enumerate(_BETWEEN_POSITIONS.split(text)[:-1]):
        drawing = block.rpartition(_SOLUTION_STARTS)[2]
        line += block.count("\n")
        where = "line " + str(line - drawing.lstrip().count("\n"))
        try:
            position = parse_board(drawing, board.rules)
        except BoardError as error:
            raise InputError(f"the position at {where}: " + message_of(error)) from None
        if number or position != board:
            yield WrittenPosition(where, "the position", position)


def _in_json(text: str, board: Board) -> Iterator[Written]:
    """A list of moves, or records, of which the one for this board is taken."""
    if sum(map(text.count, "{[")) > MAX_BRACKETS:
        raise InputError(f"too much JSON for a solution: the limit is {MAX_BRACKETS:,} objects and lists")
    values, between, at = [], [], 0
    for start, end, value in json_values(text, _JSON_START):
        values.append(value)
        between.append(text[at:start])
        at = end
    if any(_in_text("".join([*between, text[at:]]), board)):
        raise InputError("it has moves both in JSON and after it; give them in one form")
    moves = values[0]
    if records := [record for value in values for record in _records_in(value)]:
        if len(records) > 1:
            wanted = _without_cells(board)
            records = [record for record in records if _without_cells(record.get("board")) == wanted]
        if not records:
            raise InputError("none of its records is for this board")
        moves, verdict = records[0].get("moves"), records[0].get("verdict")
        if not isinstance(moves, list):
            why = f"; its verdict is {quote(str(verdict))}" if verdict else ""
            raise InputError(f'the record has no "moves"{why}')
    elif len(values) > 1:
        raise InputError("it holds more than one list of moves")
    yield from read_listed(moves, board)


def _records_in(value: Any) -> list[dict[str, Any]]:
    """A record, or those of a report or a list. A list of moves has none."""
    match value:
        case {"results": [{}, *_] as items} | ([{"moves": _} | {"verdict": _}, *_] as items):
            return [item for item in items if isinstance(item, dict)]
    return [value] if isinstance(value, dict) else []


def _without_cells(board: object) -> str:
    """The cells are not compared, since a search for the fewest changes their number."""
    return _CELLS_LINE.sub("", str(board))
