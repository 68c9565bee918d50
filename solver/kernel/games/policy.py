"""A policy: tables of weights that say how likely each step is to be the right one.

A step's score is the sum of its features' weights, and the lowest is the likeliest. `search/self_play.py`
learns them. No weight can change a verdict.
"""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.fcq.solver.kernel.core.features import TABLE_SIZE, TABLES, Features
from cython.cimports.libc.stdint import int8_t
from cython.cimports.libc.string import memcpy


class Policy:
    weights: cython.pointer[int8_t]
    is_learning: bool
    noted: list[Features]  # while it learns, those of each step that was last listed

    def __init__(self, tables: Sequence[bytes] = ()) -> None:
        """Each table is signed bytes. Whatever is left out is 0."""
        table: cython.int
        for table in range(min(len(tables), TABLES)):
            weights: bytes = tables[table][:TABLE_SIZE]
            memcpy(self.weights + table * TABLE_SIZE, cython.cast(cython.p_uchar, weights), len(weights))

    def tables(self) -> list[list[int]]:
        start: cython.p_uchar = cython.cast(cython.p_uchar, self.weights)
        found = []
        table: cython.int
        for table in range(TABLES):
            weights: bytes = cython.cast(bytes, start[table * TABLE_SIZE : (table + 1) * TABLE_SIZE])
            found.append(array("b", weights.rstrip(b"\0")).tolist())
        return found
