# Dominance: a safe card goes home at once. Every proof of a loss, and of a shortest win, rests on this.
#
# A card is ready if it is next for its foundation; with two decks, for both piles of its suit. A ready card
# is safe if none of its children is still in play, or if all its children and grandchildren in play
# are ready.
#
# Claim: if a position can be won, so can the one with a safe card sent home, in no more moves.
#
# Take a winning line, and play it from the second position with one change: whenever it would put a child on
# the safe card, or a grandchild on a child that has gone, send those cards home instead, and skip their later
# moves.
#   1. They can go home, since they are ready. With two decks both piles are, so neither copy takes a place
#      that the other needs first.
#   2. No other move misses them. Only children are built on a card, and the children of a ready grandchild
#      are home: they are of the ready children's suits, two ranks lower.
#   3. Every other move stays legal. Taking cards away covers nothing and leaves at least as much room, and
#      the foundations are never behind those of the first line.
# So the line still wins. Each card still goes home by one move, and no other move was added.

from fcq.solver.kernel.core.position cimport *

cdef inline Cards safe_cards(At at, int built_by) noexcept:
    cdef Cards in_play = ALL_CARDS & ~at.home.twice
    cdef Cards ready = next_up(at.home.twice)
    cdef Cards have_children = parents(in_play, built_by)
    cdef Cards have_unready_children = parents(in_play & ~ready, built_by)
    cdef Cards have_unready_grandchildren = parents(have_unready_children, built_by)
    return ready & ~(have_children & (have_unready_children | have_unready_grandchildren))
