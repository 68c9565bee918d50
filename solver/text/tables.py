"""CSV as spreadsheets save it: with any delimiter, perhaps a title, and empty rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from fcq.solver.model.errors import InputError
from fcq.solver.text.words import clean

HEAD_LINES = 50  # the header is among these
_DELIMITERS = ",;\t|"
_LONGEST_HEADER = 10_000
_SPLIT_NUMBER = re.compile(r"(?:^|,)[0-9]{1,3},[0-9]{3}(?:,|$)")
_NAMES = re.compile(r"(deal|board|id)(?:s|[ _]*(?:#|number|no\.?))")  # `Deal number` and `deals` mean `deal`


class Table(NamedTuple):
    header_line: int  # from 1
    delimiter: str
    names: list[str]

    def rows(self, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row that is not empty, with the line where it starts. Raises InputError."""
        reader = csv.reader(
            islice(lines, self.header_line, None), delimiter=self.delimiter, skipinitialspace=True
        )
        line = self.header_line + 1
        try:
            for fields in reader:
                is_header = fields and _name(fields[0]) == self.names[0] and _names(fields) == self.names
                is_fence = len(fields) == 1 and fields[0].startswith("```")
                # Joined files repeat the header.
                if any(map(str.strip, fields)) and not (is_header or is_fence):
                    self._check_unsplit(fields, line)
                    yield line, dict(zip(self.names, fields, strict=False))
                line = self.header_line + reader.line_num + 1
        except csv.Error:
            raise InputError(f"line {line}: a field is too long, or its quote is never closed") from None

    def _check_unsplit(self, fields: list[str], line: int) -> None:
        """A number such as 11,982 that lacks its quotes would pass for 11."""
        if (
            self.delimiter == ","
            and any(fields[len(self.names) :])
            and _SPLIT_NUMBER.search(",".join(fields))
        ):
            raise InputError(f"line {line} has more fields than the header; write 11982, not 11,982")


def find_table(head: Iterable[str], column: str, delimiters: str = _DELIMITERS) -> Table | None:
    """The table whose header, among these lines, names the column. Raises InputError if it does so twice."""
    for number, line in enumerate(head, 1):
        if len(line) > _LONGEST_HEADER or column not in line.lower():
            continue
        splits = (
            (mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True))) for mark in delimiters
        )
        delimiter, fields = max(splits, key=lambda split: (column in _names(split[1]), len(split[1])))
        if (found := _names(fields).count(column)) > 1:
            raise InputError(f"line {number}: the header has more than one {column} column")
        if found:
            return Table(number, delimiter, _names(fields))
    return None


def _names(fields: list[str]) -> list[str]:
    return list(map(_name, fields))


def _name(field: str) -> str:
    name = clean(field).strip().lower()
    return match[1] if (match := _NAMES.fullmatch(name)) else name.replace(" ", "_")
