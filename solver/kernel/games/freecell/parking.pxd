# Dominance, for games with no cells: a card goes to an empty column only for a move that needs it there.
#
# Here a lift moves the top card of a run to an empty column, and leaves its parent on top. A card is parked
# if it is alone in a column and a parent of it is on top of another, its host. Two kinds of step are idle:
#   - While a card is parked, any step but those onto it or a host, and a host's lift or step home.
#   - A lift, unless more lifts from that run could lead to a move onto a lifted or uncovered card from another
#     column, or to the uncovered card's going home.
#
# Claim: a set of positions that no other step leaves, and that holds no win, holds no position that can be won.
#
# If it did, take the one with the least work (`lifts.pxd`), then the fewest cards in play, and then the most
# empty columns. No card is parked there: its step onto the host is not idle, and a lift undoes it. In a win
# with the least work, look at the first move that is not a lift, and at the lifts before it.
#   1. Lifts from the run that it takes cards from are needless, unless it sends the uncovered card home. It can
#      take them along, since each column that is saved at least doubles the room. If it puts a card on its
#      own lifted parent, they can go to that column as one run.
#   2. Any other lift can as well be made later, unless it is from the run that holds the move's target, or the
#      card that goes home, and of no deeper card than that.
# So all the lifts are from one run, and each parks a card whose host the next step uses. None of these steps
# is idle, and they lead to a position with less work; or sooner, by a safe move, to one with fewer cards.

from fcq.solver.kernel.core.moves cimport *
from fcq.solver.kernel.core.position cimport *
from fcq.solver.kernel.games.freecell.outlines cimport FIXED

cdef inline Cards parked_cards(At at, Shape shape) noexcept nogil:
    cdef Cards tops = 0, alone = 0
    cdef Word word
    cdef int column, first_fixed = FIXED if shape.is_outlined else 1
    for column in range(shape.columns):
        word = at.columns[column]
        tops |= first(word)
        alone |= first(word) * ((run_of(word) == first(word)) & (segment_of(word) < first_fixed))
    return alone & children(tops, shape.built_by)

cdef inline bint is_worth_lifting(At at, Shape shape, int source, Cards ready) noexcept nogil:
    cdef Cards run = run_of(at.columns[source]), lifted, movable
    cdef int column, empty = at.empty_columns
    while empty and run != first(run):
        lifted, run, empty, movable = first(run), run ^ first(run), empty - 1, 0
        for column in range(shape.columns):
            movable |= top_cards(at.columns[column], longest_run(shape, 0, empty)) * (column != source)
        if first(run) & ready or movable & children(lifted | first(run), shape.built_by):
            return True
    return False

cdef inline int leave_out_idle(At at, Shape shape, Cards ready, Step* steps, int size) noexcept nogil:
    # `ready` are the cards in whose places one may lie that can go home. It counts the steps that are kept.
    cdef Cards parked = parked_cards(at, shape)
    cdef Cards hosts = parents(parked, shape.built_by) if parked else ALL_CARDS
    cdef Cards run, landing
    cdef Move move
    cdef int index, kept = 0
    for index in range(size):
        move = steps[index].move
        steps[kept].move = move
        run = run_of(at.columns[source_of(move)])
        if target_of(move) == HOME:
            kept += first(run) & hosts != 0
        elif at.columns[target_of(move)]:
            landing = run_of(at.columns[target_of(move)])
            kept += (first(landing) & hosts != 0) | (landing & ~parked == 0)
        elif run != first(run) == bit(card_of(move)):
            kept += first(run) & hosts != 0 and is_worth_lifting(at, shape, source_of(move), ready)
        else:
            kept += not parked
    return kept
