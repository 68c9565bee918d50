"""Reading a file of records, which are all checked for form before any is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import name_of, open_seekable
from fcq.solver.model.errors import InputError
from fcq.solver.text.json_stream import json_items
from fcq.solver.text.records import Statement, read_statement
from fcq.solver.text.words import decode_file


@contextmanager
def open_records(source: str) -> Iterator[tuple[int, Iterator[tuple[int, Statement]]]]:
    """How many there are, and each with its line, in flat memory. Raises InputError, which names the file."""
    with open_seekable(source, "records") as file:
        total = sum(1 for _ in _statements(file, name_of(source)))
        if not total:
            raise InputError(f"{name_of(source)}: there is no record in it")
        file.seek(0)
        yield total, _statements(file, name_of(source))


def _statements(file: IO[bytes], name: str) -> Iterator[tuple[int, Statement]]:
    try:
        for line, fields in json_items(decode_file(file)):
            try:
                statement = read_statement(fields)
            except InputError as error:
                raise InputError(f"line {line}: {with_flags(error)}") from None
            yield line, statement
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
