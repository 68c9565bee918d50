# Forward pruning, which can lose a win. Only quick searches use it, and they never call a board lost.
#
# A selective listing leaves out steps that seldom help: landing inside a run, splitting a run that covers
# nothing or into an empty column, and using up room when another step is obviously good.

from fcq.solver.kernel.games.freecell.evaluation cimport EvaluatedFreeCell
from fcq.solver.kernel.games.freecell.structs cimport *

cdef inline void consider_likely_cards(EvaluatedFreeCell game, Listing* listing) noexcept:
    cdef Cards on_ready_cards = game.in_runs & children(game.in_runs & game.ready, listing.shape.built_by)
    listing.within_reach = game.in_runs  # and perhaps more than that
    listing.movable = game.heads | game.over_segments | on_ready_cards
    listing.leading = game.heads
    listing.landing = listing.at.tops.once

cdef inline bint has_obvious_step(Listing* listing, int obvious) noexcept:
    return listing.best < obvious

cdef inline Word columns_spared(Listing* listing) noexcept:
    # Columns up to this word stay out of the cells: with one empty already, those that are a single run.
    return ALL_CARDS if listing.empty else 0
