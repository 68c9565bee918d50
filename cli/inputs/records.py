"""Reading a file of records, which are all checked for form before any is used."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from fcq.cli.inputs.files import naming, open_seekable
from fcq.solver.model.errors import InputError
from fcq.solver.text.records import Statement, read_statements
from fcq.solver.text.words import decode_file


@contextmanager
def open_records(source: str) -> Iterator[tuple[int, Iterator[tuple[int, Statement]]]]:
    """How many there are, and each with its line, in flat memory. Raises InputError, which names the file."""
    with ExitStack() as stack:
        with naming(source):
            file = stack.enter_context(open_seekable(source, "records"))
            if not (total := sum(1 for _ in read_statements(decode_file(file)))):
                raise InputError("there is no record in it")
        file.seek(0)
        yield total, read_statements(decode_file(file))
