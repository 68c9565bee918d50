"""Finding the moves in a solution's file, in whichever of the usual forms it is."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError, message_of, shown
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import poll_reading
from fcq.solver.model.rules import UNNAMED, NamedRules
from fcq.solver.model.written import Written, WrittenMove, WrittenPosition
from fcq.solver.text.collections import parse_board
from fcq.solver.text.json_stream import json_items
from fcq.solver.text.moves import by_cards, from_code, from_json, from_sentence, is_code, parted
from fcq.solver.text.stated import stated_in
from fcq.solver.text.words import clean, decode, quote, split_words

MAX_BYTES = 8 << 20
MAX_MOVES = 50_000
# Each of these costs far more time or memory than its bytes. No solution within the limits above has so many.
MAX_LINES = 1_000_000
MAX_LINE_LENGTH = 1 << 20
MAX_BRACKETS = 300_000

_NUMBER = re.compile(r"^(?:[-*>] )?(?:[0-9]{1,6}[.):] )?")
_DEAL_NUMBER = re.compile(r"^[0-9]{1,20}: ?")
_ROW = re.compile(r"(?:10|[A2-9TJQK])[HCDS](?: (?:10|[A2-9TJQK])[HCDS]){3,}+")
_CAPITAL = re.compile("[^=]*[A-Z]")
_WORD = re.compile(r"[^\s,;]+")
_MOVE = re.compile(r"move\b(?!:? *$)(?!.*: (?:unsolvable|undecided))", re.IGNORECASE)
_BETWEEN_POSITIONS = re.compile(r"^[ \t]*={20}[ \t\r]*$", re.MULTILINE)
_CELLS_LINE = re.compile(r"Freecells:.*\n")
_JSON_START = re.compile(r'^[ \t]*(?:\{\s*["}]|\[\s*[]{"])', re.MULTILINE)
_VERDICT = re.compile(r": solved in [0-9,]+ move")
_FIELDS = re.compile(r"(?:[0-9]+ ?[,;|] ?)+(?=[^,;| ]+ [^,;|]+$|[^,;| ]{10})")
_PLAIN_CODE = re.compile(r"(?<!\S)(?:[0-9][a-dh]|[a-d][0-9h])(?!\S)")
_SOLUTION_STARTS = "-=-=-=-=-=-=-=-=-=-=-=-"


class Solution(NamedTuple):
    moves: Sequence[Written]
    stated: NamedRules = UNNAMED  # the rules of the record that it is from


def read_written(data: str | bytes, board: Board) -> Solution:
    """A solution that is meant for `board`. Raises InputError, which names the line."""
    # Cleaning expands ligatures, which can make the text many times longer.
    if len(data) > MAX_BYTES or len(text := clean(decode(data))) > MAX_BYTES:
        raise InputError(f"too big for a solution: the limit is {MAX_BYTES >> 20} MiB")
    if max(map(text.count, "\n\r")) > MAX_LINES:
        raise InputError(f"too long for a solution: the limit is {MAX_LINES:,} lines")
    if _JSON_START.search(text):
        return _in_json(text, board)
    if len(_VERDICT.findall(text)) > 1:
        raise InputError("it holds the solutions of several boards; give one, or use records")
    return Solution(_gathered(_in_text(text, board)))


def read_listed(moves: Iterable[object], board: Board) -> Solution:
    """The same for a list, of `Move` objects or of whatever a JSON list of moves may hold."""
    items = enumerate((move.to_json() if isinstance(move, Move) else move for move in moves), 1)
    return Solution(_gathered(from_json(f"item {number}", item, board.rules) for number, item in items))


def _gathered(found: Iterable[Written]) -> Sequence[Written]:
    moves = []
    for written in islice(found, MAX_MOVES + 1):
        poll_reading()
        moves.append(written)
    if len(moves) > MAX_MOVES:
        raise InputError(f"too long for a solution: the limit is {MAX_MOVES:,} moves")
    if any(isinstance(move, WrittenMove) and move.count_given and is_code(move.text) for move in moves):
        # Notation that counts its runs means one card where it gives no count.
        return [move._replace(most_to_empty=1) if isinstance(move, WrittenMove) else move for move in moves]
    return moves


def _in_text(text: str, board: Board) -> Iterator[Written]:
    if any(_MOVE.match(line) or by_cards(where, line) for where, line in _lines(text)):
        return _sentences(text, board)
    return _positions(text, board) if _BETWEEN_POSITIONS.search(text) else _codes(text, board)


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """How to name each line in a message, and its text."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        poll_reading()
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} is too long: the limit is {MAX_LINE_LENGTH:,} characters")
        if (words := line.partition("#")[0].split()) and not _VERDICT.search(line):
            yield f"line {number}", _NUMBER.sub("", " ".join(words).strip('"'))


def _sentences(text: str, board: Board) -> Iterator[Written]:
    """The lines that say moves in words, and any of codes alone, as when hints are added to typed moves."""
    for where, line in _lines(text):
        words = _WORD.findall(line)
        if named := by_cards(where, line, is_expected=not _MOVE.match(line)):
            yield from named
        elif _MOVE.match(line):
            is_coded = line[4] == ":"
            yield from_code(where, line[5:].strip(), board.rules) if is_coded else from_sentence(where, line)
        elif all(is_code(word) and not _CAPITAL.match(word) for word in words):  # 4C 2H is a row of cards
            yield from (from_code(where, word, board.rules) for word in words)
        else:
            _check_has_no_moves(where, line)


def _check_has_no_moves(where: str, line: str) -> None:
    """A verdict on the other lines alone would be about another solution."""
    words = [word for word in line.split() if not word.endswith(":")]
    is_position = all(word.card or word.is_gap for word in split_words(" ".join(words)))
    if not is_position and len(_PLAIN_CODE.findall(line)) > 1:
        raise InputError(f"{where}: {quote(line)} has moves among other words; start a comment with #")


def _codes(text: str, board: Board) -> Iterator[Written]:
    """The lines that are mostly codes. A mistyped code among them is an error, never skipped."""
    has_begun = has_joined = False
    # Some programs print positions in place of moves, and then 4C is no code.
    has_positions = any(
        _ROW.fullmatch(line) and not all(map(is_code, line.split())) for _, line in _lines(text)
    )
    for where, line in _lines(text):
        if _FIELDS.match(line) and any(map(is_code, _WORD.findall(line))):
            raise InputError(f"{where} has other fields before its moves; give the moves alone")
        typed = _WORD.findall(_DEAL_NUMBER.sub("", line))
        is_board = typed and typed[0].endswith(":") and not typed[0].lower().startswith(("moves", "solution"))
        if is_board or (has_positions and _ROW.fullmatch(line)):
            _check_has_no_moves(where, line)
            continue
        typed = [word for word in typed if not word.endswith(":")]
        words = [code for word in typed for code in parted(word, board.rules, may_be_digits=has_joined)]
        is_title = any(word.isalpha() and len(word) > 3 for word in words)
        is_slip = has_begun and all(len(word) <= 3 and word.isalnum() for word in words)
        if is_slip or 2 * sum(map(is_code, words)) >= max(len(words), 1) + is_title:
            has_begun, has_joined = True, has_joined or len(words) > len(typed)
            yield from (from_code(where, word, board.rules) for word in words)
        else:
            _check_has_no_moves(where, line)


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


def _in_json(text: str, board: Board) -> Solution:
    """A list of moves, or records, of which the one for this board is taken."""
    if sum(map(text.count, "{[")) > MAX_BRACKETS:
        raise InputError(f"too much JSON for a solution: the limit is {MAX_BRACKETS:,} objects and lists")
    around: list[str] = []
    items = [item for _, item in json_items([text], lambda _, line: around.append(line))]
    if any(_in_text("".join(around), board)):
        raise InputError("it has moves both in JSON and outside it; give them in one form")
    items = [each for item in items for each in (item if isinstance(item, list) else [item])]
    for fault in (item for item in items if isinstance(item, InputError)):
        raise fault
    if not (
        records := [item for item in items if isinstance(item, dict) and not {"from", "to"} & item.keys()]
    ):
        return read_listed(items, board)
    if len(records) > 1:
        records = [each for each in records if _without_cells(each.get("board")) == _without_cells(board)]
        records.sort(key=lambda record: record.get("rules") != board.rules.to_json())
    if not records:
        raise InputError("none of its records is for this board")
    moves, verdict = records[0].get("moves"), records[0].get("verdict")
    if not isinstance(moves, list):
        raise InputError('the record has no "moves"' + f"; its verdict is {shown(verdict)}" * bool(verdict))
    return read_listed(moves, board)._replace(stated=stated_in(records[0]))


def _without_cells(board: object) -> str:
    """The cells are not compared, since a search for the fewest changes their number."""
    return _CELLS_LINE.sub("", str(board))
