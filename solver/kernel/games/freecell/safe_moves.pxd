# Dominance: a safe card goes home at once. Every proof of a loss, and of a shortest win, rests on this.
#
# A card is ready if it is next for its foundation; with two decks, for both piles of its suit. A ready card
# is safe if none of its children is still in play, or if all its children and grandchildren in play
# are ready.
#
# Claim: if a position can be won, so can the one with a safe card sent home, in no more moves and with no
# more work (`lifts.pxd`).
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
# So the line still wins. A move that sends a card home early replaces the later one that sent it home, no other
# move is added, and a lift that is kept is still a lift.
#
# Where cards may be taken back, a child that is home could return to be built on, so only the second
# condition makes a card safe. Call the safe card, its children and its grandchildren finished, and with them
# every lower card of their suits. Each is ready or home, and its children are finished too. The new line never
# takes a finished card back: it could hold only finished ones, which go home instead, and it covers only
# finished ones in its foundation. Steps 1 to 3 then hold as they stand.

from fcq.solver.kernel.core.position cimport *

cdef inline Cards over_unready(At at, int built_by) noexcept nogil:
    # The cards with a child or a grandchild that is neither ready nor home.
    cdef Cards unready = ALL_CARDS & ~(at.home.twice | next_up(at.home.twice))
    cdef Cards have_unready_children = parents(unready, built_by)
    return have_unready_children | parents(have_unready_children, built_by)

cdef inline Cards safe_cards(At at, Shape shape) noexcept nogil:
    cdef Cards have_children = parents(ALL_CARDS & ~at.home.twice, shape.built_by)
    cdef Cards may_be_built_on = ALL_CARDS if shape.takes_back else have_children
    return next_up(at.home.twice) & ~(may_be_built_on & over_unready(at, shape.built_by))

cdef inline Cards returning_cards(At at, Shape shape) noexcept nogil:
    # The cards worth taking back: those on top of the foundations that would not then be safe.
    if not shape.takes_back:
        return 0
    cdef Cards tops = at.home.twice & ~(at.home.twice >> RANK_BITS)
    if shape.decks == 2:
        tops |= at.home.once & ~(at.home.once >> RANK_BITS)
    cdef Cards would_be_ready = at.home.twice | next_up(at.home.twice)
    return tops & (over_unready(at, shape.built_by) | ~would_be_ready)
