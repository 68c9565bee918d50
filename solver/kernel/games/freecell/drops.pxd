# Dominance: a card in a cell is dropped at once on a parent that is on top of a column.
#
# The drop frees a cell, so the card can be lifted straight back. The positions before and after can
# therefore be reached from each other, and either both can be won or neither. Dropping makes one position of
# all those that differ only by such lifts. Which of two parents takes the card does not matter either, as a
# step can move it to the other.
#
# A drop may cost a move, so the search for short wins makes none.

from fcq.solver.kernel.core.position cimport *

cdef inline Cards droppable(At at, int built_by) noexcept nogil:
    return at.cells.once & children(at.tops.once, built_by)
