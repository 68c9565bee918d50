# The change in cost that each kind of step is expected to make. It only orders the search.
#
# No step is played to be scored: the evaluation of the position has noted all that these need.

from fcq.solver.kernel.games.freecell.evaluation cimport EvaluatedFreeCell, FreeCellWeights
from fcq.solver.kernel.games.freecell.structs cimport *

cdef inline int cost_of_room(EvaluatedFreeCell game, FreeCellWeights w, int free, int empty) noexcept nogil:
    return w.room[game.phase][free][empty]

cdef inline int cost_of_clearing(EvaluatedFreeCell game, FreeCellWeights w, At at, int column) noexcept nogil:
    # What changes when a column's whole run leaves.
    cdef CoverCost* cover = game.covers + segment_of(at.columns[column])
    return (
        game.runs[column].clearing
        - game.runs[column].size * game.runs[column].burden
        + (cover.top & game.safe != 0) * w.frees_safe
        + (cover.top & game.ready != 0) * w.frees_next
        + (cover.second & game.ready != 0) * w.nears_next
        + (cover.head & game.fitting != 0) * w.frees_mobile
        + (cover.takes & at.cells.once != 0) * w.frees_for_cell
        + (cover.takes & game.bases != 0) * w.frees_for_run
    )

cdef inline int cost_of_leaving(
    EvaluatedFreeCell game, FreeCellWeights w, At at, int column, int card
) noexcept nogil:
    if card == game.runs[column].head:
        return cost_of_clearing(game, w, at, column)
    cdef Word word = at.columns[column]
    return (
        w.splits
        - size_from(word, card) * game.runs[column].burden
        + (first(word & ~below_rank(rank_of(card) + 1)) & game.ready != 0) * w.splits_for_home
    )

cdef inline int cost_of_leaving_cell(FreeCellWeights w, int card) noexcept nogil:
    return w.from_cell - rank_of(card) * w.cell_rank

cdef inline int cost_in_cells(
    EvaluatedFreeCell game, FreeCellWeights w, int card, int size, Cards wanted
) noexcept nogil:
    # `wanted` are the cards that a run over a segment could move to.
    cdef Cards near_home = game.ready | (game.ready << RANK_BITS)
    return (
        w.to_cells
        + size * rank_of(card) * w.cell_rank
        + (near_home >> card & 1) * w.cell_near_home
        + (game.fitting >> card & 1) * w.cell_has_parent
        + (game.fitting_soon >> card & 1) * w.cell_parent_soon
        + (wanted >> card & 1) * w.cell_wanted
    )

cdef inline int cost_in_column(
    EvaluatedFreeCell game, FreeCellWeights w, Listing* listing, int card, int size
) noexcept nogil:
    cdef Cards waiting = game.bases | listing.at.cells.once
    return (
        w.to_column
        + w.column
        + (KING - rank_of(card)) * w.column_rank
        + size * w.column_card
        + (parents(waiting, listing.shape.built_by) >> card & 1) * w.column_takes
    )

cdef inline int cost_on_parent(
    EvaluatedFreeCell game, FreeCellWeights w, At at, int target, int card, int size, int lifts
) noexcept nogil:
    cdef Word word = at.columns[target]
    return (
        w.to_parent
        + (size - lifts) * game.runs[target].burden
        + lifts * (w.lifts + rank_of(card) * w.cell_rank)
        + (word & game.ready != 0) * w.covers_next
        + (word & game.bases & game.fitting != 0) * w.covers_mobile
    )

cdef inline int cost_at_home(EvaluatedFreeCell game, FreeCellWeights w, At at, int card) noexcept nogil:
    return (
        w.to_home
        + (rank_of(card) - game.lagging_rank) * w.home_ahead
        + (bit(card + RANK_BITS) & (at.tops.once | at.cells.once) != 0) * w.home_frees
    )
