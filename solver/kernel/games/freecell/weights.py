"""What FreeCell's score is made of. A lower score is tried sooner; no weight can change a verdict."""

from collections.abc import Mapping

import cython
from cython.cimports.fcq.solver.kernel.core.cards import KING
from cython.cimports.fcq.solver.kernel.core.position import MAX_COLUMNS
from cython.cimports.fcq.solver.kernel.games.freecell.structs import LEVELS, PHASES


class FreeCellWeights:
    over_next: list[int]  # by how far the suit is ahead of the last
    segment_at: list[int]  # by how many segments lie beneath
    cover_of: list[int]  # by rank
    room: list[list[list[int]]]  # by the phase of the game, free cells and empty columns

    def __init__(self, weights: Mapping[str, int], cells: int) -> None:
        # A card that lies out of sequence, by what it buries.
        for level in range(LEVELS):
            self.segment_at[level] = weights["segment"] + weights.get(f"segment_{level + 1}", 0)
        for rank in range(KING + 1):
            self.cover_of[rank] = (
                rank * weights["segment_rank"]
                + (rank == KING) * weights["king_cover"]
                + (rank < 2) * weights["low_cover"]
            )
        self.buries_parents = weights["buries_parents"]
        self.blocks = weights["blocks"]
        self.blocks_by = weights["blocks_by"]
        self.blocks_suit = weights["blocks_suit"]
        self.buries_parent = weights["buries_parent"]
        self.low_beneath = weights["low_beneath"]
        # Each card of a run that lies on a segment.
        self.card = weights["card"]
        self.card_over_low = weights["card_over_low"]
        self.card_over_many = weights["card_over_many"]
        self.card_blocks = weights["card_blocks"]
        # A run on the table.
        self.column = weights["column"]
        self.column_rank = weights["column_rank"]
        self.column_card = weights["column_card"]
        # Each card above one that the foundations want next.
        for ahead in range(KING + 1):
            self.over_next[ahead] = (
                weights["over_next"]
                + min(ahead, 4) * weights["over_next_ahead"]
                + (ahead == 0) * weights["over_last"]
            )
        # The position as a whole.
        self.cell_rank = weights["cell_rank"]
        self.mobile = weights["mobile"]
        self.mobile_soon = weights["mobile_soon"]
        self.cell_leaves_soon = weights["cell_leaves_soon"]
        self.ready = weights["ready"]
        self.uneven = weights["uneven"]
        # The step itself.
        self.to_parent = weights["to_parent"]
        self.from_cell = weights["from_cell"]
        self.splits = weights["splits"]
        self.splits_for_home = weights["splits_for_home"]
        self.lifts = weights["lifts"]
        self.covers_next = weights["covers_next"]
        self.covers_mobile = weights["covers_mobile"]
        self.to_column = weights["to_column"]
        self.column_takes = weights["column_takes"]
        self.to_cells = weights["to_cells"]
        self.cell_near_home = weights["cell_near_home"]
        self.cell_has_parent = weights["cell_has_parent"]
        self.cell_parent_soon = weights["cell_parent_soon"]
        self.cell_wanted = weights["cell_wanted"]
        self.to_home = weights["to_home"]
        self.home_ahead = weights["home_ahead"]
        self.home_frees = weights["home_frees"]
        # What the step uncovers.
        self.frees_safe = weights["frees_safe"]
        self.frees_next = weights["frees_next"]
        self.nears_next = weights["nears_next"]
        self.frees_mobile = weights["frees_mobile"]
        self.frees_for_cell = weights["frees_for_cell"]
        self.frees_for_run = weights["frees_for_run"]
        self.frees_short = weights["frees_short"]

        for free in range(cells + 1):
            for empty in range(MAX_COLUMNS + 1):
                cost: cython.int = (
                    (cells - free) * weights["in_cell"]
                    + (free == 0) * weights["no_cell"]
                    + (free == 1) * weights["one_cell"]
                    + (empty == 0) * weights["no_column"]
                    + (empty == 1) * weights["one_column"]
                    + (free + empty == 0) * weights["no_room"]
                    + (free + empty == 1) * weights["little_room"]
                )
                early: cython.int = (cells - free) * weights["early_cell_by"] + (empty == 0) * weights[
                    "early_column"
                ]
                for phase in range(PHASES):
                    self.room[phase][free][empty] = cost + (phase - PHASES // 2) * early
