"""A flag's list of small numbers, such as `0-4` or `6,8,10`."""

import re
from typing import Any

import click

_ITEM = re.compile(r"\s*([-+]?[0-9]{1,3})\s*(?:(?:-|\.\.)\s*([0-9]{1,3})\s*)?")


class Counts(click.ParamType[tuple[int, ...]]):
    """They come sorted, each once."""

    name = "numbers"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, ...]:
        counts: set[int] = set()
        for item in value.split(","):
            match = _ITEM.fullmatch(item)
            if not match or not (listed := range(int(match[1]), int(match[2] or match[1]) + 1)):
                self.fail(
                    f"{item[:40]!r} is not a number or a rising range; write it like 4, 0-4 or 6,8",
                    param,
                    ctx,
                )
            counts.update(listed)
        return tuple(sorted(counts))
