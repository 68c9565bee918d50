"""The boards and deals that a command was given, all checked before any work starts."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from click.exceptions import Exit

from fcq.cli import exits
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.moves import Move
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Settings
from fcq.solver.packing import pack_board, unpack_board
from fcq.solver.text.boards import MAX_BYTES, Layout, read_board
from fcq.solver.text.words import decode

if TYPE_CHECKING:
    from fcq.solver.text.solutions.replay import Replay

STDIN = "-"
SPOOL_BYTES = 1 << 20  # checked boards wait in memory up to this size, and on disk beyond it
_FOLDER_LITTER = ("Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Selection:
    """What the command line named."""

    paths: tuple[str, ...] = ()
    deals: tuple[str, ...] = ()
    layout: Layout | None = None
    skip_invalid: bool = False


@dataclass(frozen=True)
class Inputs:
    """Checked input. In input order, the boards come before the deals."""

    board_count: int
    deals: DealRanges
    _rules: Rules
    _spool: IO[bytes]

    @property
    def total(self) -> int:
        return self.board_count + self.deals.total

    def packed_boards(self) -> Iterator[tuple[str, bytes]]:
        """Each file's path as given, and its board as `pack_board` packs it."""
        self._spool.seek(0)
        for source, packed in map(json.loads, self._spool):
            yield source, bytes.fromhex(packed)

    def boards(self) -> Iterator[tuple[str, Board]]:
        """Each file's path as given, and its board."""
        return ((source, unpack_board(packed, self._rules)) for source, packed in self.packed_boards())


@contextmanager
def open_inputs(selection: Selection, settings: Settings) -> Iterator[Inputs]:
    """Read every file once, in flat memory. All bad files are listed, and then the command exits."""
    if not selection.paths and not selection.deals:
        raise InputError("name a board file, a folder, - for standard input, or --deals such as --deals 24")
    if selection.paths.count(STDIN) > 1:
        raise InputError("standard input holds one board, so give - only once")
    deals = (
        DealRanges.parse(",".join(selection.deals), settings.numbering) if selection.deals else DealRanges()
    )
    with _spool(selection.paths) as spool:
        good = bad = 0
        for source in _sources(selection.paths):
            try:
                board = load_board(source, settings.rules, selection.layout, deal_flag="--deals")
            except BoardError as error:
                note(f"{'Skipped' if selection.skip_invalid else 'Error:'} {error}")
                bad += 1
            else:
                spool.write(json.dumps([source, pack_board(board).hex()]).encode() + b"\n")
                good += 1
        if bad and not selection.skip_invalid:
            if good or deals.total:
                note(f"Nothing was done. --skip-invalid goes on without the {plural(bad, 'bad file')}.")
            raise Exit(exits.BAD_INPUT)
        if not good and not deals.total:
            raise InputError("there are no boards to solve")
        yield Inputs(good, deals, settings.rules, spool)


def _spool(paths: tuple[str, ...]) -> IO[bytes]:
    if len(paths) <= 1 and not any(map(os.path.isdir, paths)):
        return io.BytesIO()
    from tempfile import SpooledTemporaryFile  # kept out of start-up for one board

    return SpooledTemporaryFile(SPOOL_BYTES)


def name_of(source: str) -> str:
    return "standard input" if source == STDIN else source


def load_board(
    source: str,
    rules: Rules,
    layout: Layout | None = None,
    in_doubt: Layout | None = None,
    deal_flag: str | None = None,
    first_only: bool = False,
) -> Board:
    """Read one file, or `-`, and say how it was interpreted. Raises BoardError, which names the file.

    `in_doubt` and `first_only` are as for `read_board`. `deal_flag` is how the command takes a deal's
    number, for a user who gave one in place of a file.
    """
    name = name_of(source)
    try:
        data = _read_bytes(source, MAX_BYTES, "board")
        board, notes = read_board(data, rules, layout, in_doubt=in_doubt, first_only=first_only)
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None
    except OSError as error:
        is_number = isinstance(error, FileNotFoundError) and re.fullmatch(r"[0-9][-,0-9]*", source)
        way = f"write {deal_flag} {source}" if deal_flag else f"`fcq deal {source}` prints the board"
        hint = f"; for numbered deals, {way}" if is_number else ""
        raise BoardError(f"{name}: {(error.strerror or 'cannot be read').lower()}{hint}") from None
    if notes:
        note(f"Note: {name}: {'; '.join(notes)}")
    return board


def load_solution(source: str, board: Board) -> "Replay":
    """Play the moves in one file, or `-`, up to any illegal one. Raises InputError, which names the file."""
    return _replay(source, board)[0]


def load_played(source: str, board: Board) -> list[Move]:
    """The moves of a game so far, which must all be legal. An empty file is a game not yet begun."""
    replay, is_blank = _replay(source, board)
    if replay.fault or not (replay.moves or is_blank):
        raise InputError(f"{name_of(source)}: {replay.fault or 'no moves were found'}")
    if replay.in_doubt is not None:
        move = replay.moves[replay.in_doubt]
        note(
            f"Note: {name_of(source)}: read move {replay.in_doubt + 1} as {plural(move.count, 'card')} "
            f"from {move.source} to {move.target}; for a run to an empty column, give its count, as in 26v3"
        )
    return replay.moves


def _replay(source: str, board: Board) -> tuple["Replay", bool]:
    """A file's moves as played, and whether the file is blank."""
    from fcq.solver.text.solutions import (
        forms,
        replay,  # kept out of start-up
    )

    try:
        data = _read_bytes(source, forms.MAX_BYTES, "moves")
        return replay.play_written(board, forms.read_written(data, board)), not decode(data).strip()
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None
    except OSError as error:
        raise InputError(f"{name_of(source)}: {(error.strerror or 'cannot be read').lower()}") from None


def _read_bytes(source: str, most: int, what: str) -> bytes:
    """One byte more than the most is enough for a reader to refuse a file of any size."""
    if source != STDIN:
        with Path(source).open("rb") as file:
            return file.read(most + 1)
    if sys.stdin is None:
        return b""
    if sys.stdin.isatty():
        note(f"Type or paste the {what}, then press Ctrl-D on a line of its own.")
    return sys.stdin.buffer.read(most + 1)


def _sources(paths: tuple[str, ...]) -> Iterator[str]:
    for path in paths:
        if path not in (STDIN, "") and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir can raise
            yield from _files_in(path)
        else:
            yield path


def _files_in(folder: str) -> Iterator[str]:
    try:
        names = [path.name for path in Path(folder).iterdir()]
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    names = [name for name in names if not name.startswith(".") and name not in _FOLDER_LITTER]
    if not names:
        note(f"Note: {folder}: the folder holds no files")
    for name in sorted(names, key=_number_order):
        source = f"{folder.removesuffix('/')}/{name}"
        if Path(source).is_file() or not Path(source).exists():
            yield source
        else:
            note(f"Note: {source}: not a file, so it was left out")


def _number_order(name: str) -> str:
    """A sort key that puts 2.txt before 10.txt."""
    return re.sub(r"[0-9]+", lambda digits: f"{len(digits[0]):03}{digits[0]}", name)
