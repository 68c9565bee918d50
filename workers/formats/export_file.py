"""Reading an export, which may be damaged or of any size. docs/stored-format.md gives layout and limits."""

import io
import os
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from fcq.solver.model.errors import InputError
from fcq.solver.model.ranges import MAX_TEXT
from fcq.solver.results.summary import COUNTERS
from fcq.workers.errors import FormatError, JobError
from fcq.workers.job import HARDEST_STORED, MAX_NAME, State, check_format
from fcq.workers.migrations import parse
from fcq.workers.schema import Count, Strict, Version, fitted

MANIFEST, BOARDS, BLOCKS = "job.json", "boards", "blocks"
ITEM_SIZE = struct.Struct("<I")
MAX_MANIFEST_BYTES = 1 << 20  # besides its list of deals
MAX_DIRECTORY_BYTES = 1 << 17  # the ZIP's own list of members
MAX_SHRINKAGE = 100  # fcq does not compress the members, but a user may zip them again
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 1
_DEALS = re.compile(rb'"deals": ?"([0-9,-]*+)"')
# What zipfile raises for bad bytes: they may pass for a feature that it lacks, or a name that is not UTF-8.
_BAD_ZIP = (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, EOFError, zlib.error)

_Time = Annotated[float, Meta(ge=0, lt=1e11)]


class _AnyFormat(Struct):
    format: Annotated[int, Meta(ge=1, le=2**31)]


class Manifest(Strict):
    format: int
    version: Version
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    spec: object  # `Job.from_spec` has its schema
    state: State
    retry_from: Count | None
    submitted: _Time
    finished: _Time | None
    added: _Time
    counts: Annotated[dict[str, Count], Meta(max_length=len(COUNTERS))]
    hardest: Annotated[list[tuple[Count, Count]], Meta(max_length=HARDEST_STORED)]

    def __post_init__(self) -> None:
        require(self.counts.keys() <= COUNTERS, "bad counts")
        require(self.retry_from is None or self.state in ("running", "paused"), "bad retry_from")


class ExportFile:
    def __init__(self, archive: zipfile.ZipFile, size: int) -> None:
        self._archive = archive
        members = archive.infolist()
        require(MANIFEST in archive.namelist(), "not a file from `fcq export`")
        for member in members:
            is_plain = member.compress_type in _METHODS and not member.flag_bits & _ENCRYPTED
            require(is_plain, "it was zipped again, in a way that fcq does not read")
            require(0 <= member.header_offset < size, "the file is damaged (a member lies outside it)")
        unzipped = sum(member.file_size for member in members)
        require(unzipped <= MAX_MANIFEST_BYTES + MAX_SHRINKAGE * size, "it is too large when unzipped")
        self.manifest = self._read_manifest()
        require(sorted(archive.namelist()) == [BLOCKS, BOARDS, MANIFEST], "its members are not an export's")

    def items(self, member: str, most_bytes: int) -> Iterator[bytes]:
        with _damage_named(), self._archive.open(member) as file:
            while head := file.read(ITEM_SIZE.size):
                size = int.from_bytes(head, "little")
                require(size <= most_bytes, f"an item of its {member} is too large")
                item = file.read(size)
                require(len(item) == size > 0, f"its {member} end early")
                yield item

    def _read_manifest(self) -> Manifest:
        size, too_large = self._archive.getinfo(MANIFEST).file_size, f"its {MANIFEST} is too large"
        require(size <= MAX_MANIFEST_BYTES + MAX_TEXT, too_large)
        with _damage_named(), self._archive.open(MANIFEST) as file:
            text = file.read(size)
        if len(text) > MAX_MANIFEST_BYTES:  # only one plain string may make it so, which is cheap to parse
            deals = _DEALS.search(text)
            rest = len(text) - (deals.end() - deals.start() if deals else 0)
            require(rest <= MAX_MANIFEST_BYTES and text.isascii(), too_large)
        with _manifest_named():
            fields = parse(text)
            found = fitted(fields, _AnyFormat).format
        check_format(found, "the file")
        with _manifest_named():
            return fitted(fields, Manifest)


@contextmanager
def opened(path: Path) -> Iterator[ExportFile]:
    """Whatever is found wrong with the file's contents becomes a FormatError that names it."""
    try:
        file = _CappedReader(io.FileIO(path))
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    try:
        with file, _unzipped(file) as archive:
            yield ExportFile(archive, os.fstat(file.fileno()).st_size)
    except JobError:
        raise
    except InputError as error:
        raise FormatError(f"{path}: {error}") from None


def is_export(path: Path) -> bool:
    """Whether it is one on the face of it, of any format."""
    try:
        with _CappedReader(io.FileIO(path)) as file, _unzipped(file) as archive:
            return MANIFEST in archive.namelist()
    except FormatError:
        return False


def require(condition: object, fault: str) -> None:
    if not condition:
        raise FormatError(fault)


class _CappedReader(io.BufferedReader):
    """zipfile reads the list of members at one go, however long it is."""

    is_capped = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.is_capped and (size or 0) > MAX_DIRECTORY_BYTES:
            raise FormatError("not a file from `fcq export`: it has too many members")
        return super().read(size)


def _unzipped(file: _CappedReader) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(file)
    except _BAD_ZIP:
        raise FormatError("not a file from `fcq export`, or cut short") from None
    file.is_capped = False
    return archive


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except _BAD_ZIP as error:
        raise FormatError(f"the file is damaged ({str(error)[:100] or 'it ends early'})") from None


@contextmanager
def _manifest_named() -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise FormatError(f"its {MANIFEST} is damaged ({error})") from None
