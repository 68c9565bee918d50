"""The JSON items of a file of any size, one at a time: on lines, in a list, or in a report's `results`."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import chain, takewhile
from typing import Any

import ijson

from fcq.solver.model.errors import InputError
from fcq.solver.text.words import lines_of, quote

MAX_ITEM = 16 << 20  # characters
LONGEST_LINE = 1 << 17  # a longer one is parsed in parts
_OPENING = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[]["{n]|$))')
_UNDECODED_BYTE = re.compile(r"(?<!\\ud[89ab]..)\\udc..")  # from a file's name; ijson cannot hold one

Event = tuple[int, str, Any]  # a line's number, and ijson's kind and value
OnText = Callable[[int, str], None]


def json_items(pieces: Iterable[str], on_text: OnText) -> Iterator[tuple[int, Any]]:
    """Each item, and the line where it starts. `on_text` gets each line that stands outside the JSON.

    The reading can go on after a broken one of JSON lines, so its InputError is an item. Any other is raised.
    """
    events = _events(lines_of(pieces, LONGEST_LINE, may_cut=True), on_text)
    try:
        yield from (item for event in events for item in _items(event, events))
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def _events(lines: Iterable[str], on_text: OnText) -> Iterator[Event]:
    """Not ijson's `items`, which takes memory by the square of the depth, and has no lines."""
    parser = ijson.basic_parse_coro(found := ijson.sendable_list(), multiple_values=True)
    number, depth, size, is_on_lines = 1, 0, 0, False
    for line in (line.lstrip("\ufeff") for line in lines):
        if not depth and not _OPENING.match(line):
            on_text(number, line)
        elif not depth and (record := _on_line(line, is_on_lines)):
            is_on_lines = True
            yield number, "record", record
        else:
            try:
                parser.send(_UNDECODED_BYTE.sub(r"\\ufffd", line).encode(errors="replace"))
            except (ijson.JSONError, ValueError, SystemError) as error:
                raise InputError(f"line {number}: not valid JSON: {str(error).splitlines()[0]}") from None
            if (size := size + len(line)) > MAX_ITEM:
                raise InputError(f"line {number}: an item is over {MAX_ITEM >> 20} MiB")
            for kind, value in found:
                depth += kind.startswith("start") - kind.startswith("end")
                size = 0 if depth <= 1 or (kind == "end_map" and depth <= 4) else size
                yield number, kind, float(value) if isinstance(value, Decimal) else value
            found.clear()
        number += line.endswith("\n")
    if depth:
        raise InputError(f"line {number - 1}: not valid JSON: it is cut short")


def _on_line(line: str, is_on_lines: bool) -> object:
    """A record on a line of its own, which is ten times as quick as its events; or else None."""
    if not re.match(r'\s*\{\s*"', line) or '"results"' in line or '"jobs"' in line:
        return None
    try:
        return json.loads(line.rstrip().removesuffix(","), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        is_broken = is_on_lines and line.endswith("\n") and error.msg != "Extra data"
        return InputError(f"not valid JSON: {error.msg.removesuffix(' at')}") if is_broken else None
    except ValueError as error:
        return error if isinstance(error, InputError) else InputError("the JSON has too long a number")


def _items(first: Event, events: Iterator[Event]) -> Iterator[tuple[int, Any]]:
    line, kind, value = first
    if kind == "start_array":
        elements = ((event[0], _value(event, events)) for event in _inside(events))
        head = [*filter(None, [next(elements, None)])]
        match head:  # a list of columns, or of codes, is one item
            case [(_, dict() | [list(), *_] | str() as item)] if not isinstance(item, str) or item[20:]:
                yield from chain(head, elements)
            case [_]:
                yield line, [element for _, element in chain(head, elements)]
        return
    pairs, is_report = [], False
    for _, _, key in _inside(events) if kind == "start_map" else ():
        if (event := next(events))[1] == "start_array" and key in ("results", "jobs"):
            is_report = True
            yield from (item for each in _inside(events) for item in _items(each, events))
        else:
            pairs.append((key, _value(event, events)))
    if not is_report:
        yield line, _object(pairs) if kind == "start_map" else value
    elif dict(pairs).keys() & {"verdict", "board", "moves"}:
        raise InputError(f"line {line}: it has both a record's fields and a report's `results`")


def _value(event: Event, events: Iterator[Event]) -> Any:
    if event[1] == "start_array":
        return [_value(each, events) for each in _inside(events)]
    if event[1] == "start_map":
        return _object([(key, _value(next(events), events)) for _, _, key in _inside(events)])
    return event[2]


def _inside(events: Iterator[Event]) -> Iterator[Event]:
    return takewhile(lambda event: not event[1].startswith("end"), events)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        ((twice, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the JSON has the key {quote(twice)} twice")
    return fields
