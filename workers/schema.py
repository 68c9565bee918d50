"""Checking stored JSON against a schema. docs/stored-format.md states the limits in words."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from fcq.workers.errors import FormatError

MOST_SHOWN = 200  # of a fault, which may quote the file

Count = Annotated[int, Meta(ge=0, le=2**62)]
Version = Annotated[str, Meta(pattern=r"\A[0-9][0-9A-Za-z.+!-]{0,60}\Z")]
Shape = TypeVar("Shape")


class Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    """A field that this release does not know might change what the others mean."""


def fitted(value: object, shape: type[Shape]) -> Shape:
    """Raises FormatError, which says where the value departs from the shape."""
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:  # the latter for half a surrogate pair
        raise FormatError(str(error)[:MOST_SHOWN]) from None


def decoded(text: bytes, shape: type[Shape]) -> Shape:
    """Like `fitted`, but it stops at the first misfit, so the text may be large."""
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FormatError(str(error)[:MOST_SHOWN]) from None
