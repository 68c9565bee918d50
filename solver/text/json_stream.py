"""The JSON values of a file of any size, one at a time: on lines, in a list, or in a report's `results`."""

import json
import re
from collections.abc import Iterator

from fcq.solver.model.errors import InputError

MAX_VALUE = 16 << 20  # characters
_LOOKAHEAD = 1 << 16
_SPACE = re.compile(r"\s*")
_REPORT_START = re.compile(r'\{(?=\s*"(?:results|summary)"\s*:\s*[{[])')
_RESULTS, _OTHER_FIELD = re.compile(r',?\s*"results"\s*:\s*\['), re.compile(r',?\s*"\w+"\s*:')
_LIST_START, _COMMA, _LIST_END, _REPORT_END = (re.compile(re.escape(mark)) for mark in "[,]}")


def json_items(pieces: Iterator[str]) -> Iterator[tuple[int, object]]:
    """Each item of the text that comes in these pieces, and the line where it starts. Raises InputError."""
    text = _Text(pieces)
    while text.has_more():
        if text.take(_LIST_START):
            yield from _rest_of_list(text)
        elif text.take(_REPORT_START):
            yield from _rest_of_report(text)
        else:
            yield text.value()


def _rest_of_list(text: "_Text") -> Iterator[tuple[int, object]]:
    while not text.take(_LIST_END):
        yield text.value()
        text.take(_COMMA)


def _rest_of_report(text: "_Text") -> Iterator[tuple[int, object]]:
    while not text.take(_REPORT_END):
        if text.take(_RESULTS):
            yield from _rest_of_list(text)
        elif text.take(_OTHER_FIELD):
            text.value()
        else:
            raise InputError(f"line {text.line}: the JSON is cut short, or lacks a closing brace")


class _Text:
    """A window on the text, which moves on as it is read."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces, self._window, self._at, self.line = pieces, "", 0, 1
        self._decoder = json.JSONDecoder()

    def has_more(self) -> bool:
        """Pass over white space, and say whether anything follows."""
        while True:
            self._match(_SPACE)
            left = len(self._window) - self._at
            if left >= _LOOKAHEAD or not self._read(_LOOKAHEAD):
                return left > 0

    def take(self, pattern: re.Pattern[str]) -> str | None:
        return self._match(pattern) if self.has_more() else None

    def value(self) -> tuple[int, object]:
        if not self.has_more():
            raise InputError(f"line {self.line}: the JSON is cut short")
        while True:
            try:
                value, end = self._decoder.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                left = len(self._window) - self._at
                may_go_on = error.msg.startswith("Unterminated") or len(self._window) - error.pos < _LOOKAHEAD
                if may_go_on and left > MAX_VALUE:
                    raise InputError(f"line {self.line}: an item is over {MAX_VALUE >> 20} MiB") from None
                if not (may_go_on and self._read(left)):
                    line = self.line + self._window.count("\n", self._at, error.pos)
                    raise InputError(
                        f"line {line}: not valid JSON: {error.msg.removesuffix(' at')}"
                    ) from None
            except (ValueError, RecursionError):
                raise InputError(f"line {self.line}: nested too deeply, or too long a number") from None
            else:
                line = self.line
                self._pass(end)
                return line, value

    def _match(self, pattern: re.Pattern[str]) -> str | None:
        if found := pattern.match(self._window, self._at):
            self._pass(found.end())
        return found[0] if found else None

    def _pass(self, end: int) -> None:
        self.line += self._window.count("\n", self._at, end)
        self._at = end

    def _read(self, wanted: int) -> bool:
        """Widen the window by so many characters, or by what is left. Returns whether there were any."""
        more, size = [], 0
        while size < wanted and (piece := next(self._pieces, None)) is not None:
            more.append(piece)
            size += len(piece)
        if size:
            self._window, self._at = "".join([self._window[self._at :], *more]), 0
        return size > 0
