# Dominance: part of a run goes to the cells only within the step that needs it.
#
# A lift moves the top card of a run to a cell and leaves its parent on top. Drops would undo it at once, so a
# step makes its own lifts: those that uncover the card that it sends home, or the card that it lands on.
#
# Call the fewest moves other than lifts that win a position its work. Claim: if a position can be won, one of
# its steps leads to one with less work. Drops add none, since a lift undoes them, and nor do safe moves.
#
# In a win with the least work, look at the first move that is not a lift, and at the cards that lie lifted
# before it.
#   1. A lifted card that the move neither takes nor looks under could as well have stayed on its run: that
#      leaves one more free cell, and it can be lifted after the move. If the move takes that run along, the
#      cell that is saved makes room for the one more card.
#   2. If the move takes a lifted card itself, a step takes it straight from its run, with the cards on it,
#      using as room the cells that they would have filled.
#   3. If the move puts the last card of a run in a cell, the step that moves that whole run to the cells is
#      the same.
#   4. A card that is taken back from the foundations is no lifted card, so 1 applies to its move.
# So some step leads to a position from which lifts alone reach the line's, and the rest of the line has one
# move of work fewer.

from fcq.solver.kernel.core.position cimport *

cdef inline Cards within_lifts(Word column, int free_cells) noexcept nogil:
    # The cards of a column's run that lifts can bring to the top.
    return top_cards(column, free_cells + 1)

cdef inline int lifts_to_uncover(Word column, int rank) noexcept nogil:
    # How many cards lie on the card of this rank.
    return rank - rank_of(lowest(column))
