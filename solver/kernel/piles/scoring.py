"""An estimate of the work left in a position. It only sets the order of a search."""

from collections.abc import Mapping

import cython
from cython.cimports.fcq.solver.kernel.core.cards import KING, bit, rank_of
from cython.cimports.fcq.solver.kernel.core.hashing import cost_noise
from cython.cimports.fcq.solver.kernel.core.position import GAP
from cython.cimports.fcq.solver.kernel.piles.game import PileGame
from cython.cimports.fcq.solver.kernel.piles.structs import ENDLESS, Piles, height_of
from cython.cimports.libc.stdint import uint8_t


class PileWeights:
    due: cython.pointer[cython.int]  # the rank that each suit wants next
    soonest: cython.pointer[cython.int]  # each suit's least wait in a column, so far
    seed: int  # of the noise by which the same weights search another way; or 0
    breaks: int  # the cards out of sequence in the position that was last estimated

    def __init__(self, weights: Mapping[str, int]) -> None:
        # A card in play. One is sooner than another if its foundation will want it sooner.
        self.card = weights["card"]
        self.out_of_sequence = weights["out_of_sequence"]
        self.built_up = weights["built_up"]
        self.over_lower = weights["over_lower"]
        self.over_own_suit = weights["over_own_suit"]
        self.over_break = weights["over_break"]  # for each card out of sequence, from itself down
        self.over_next = weights["over_next"]
        self.over_second = weights["over_second"]
        self.over_third = weights["over_third"]
        self.in_cell = weights["in_cell"]
        self.cell_rank = weights["cell_rank"]
        # The position as a whole.
        self.no_column = weights["no_column"]
        self.one_column = weights["one_column"]
        self.column = weights["column"]
        self.column_rank = weights["column_rank"]
        self.uneven = weights["uneven"]
        self.redeal = weights["redeal"]
        self.step = weights["step"]  # each one that led to it

    def estimate(self, game: PileGame, at: cython.pointer[Piles]) -> cython.int:
        due: cython.pointer[cython.int] = self.due
        place: cython.int
        for place in range(4):
            due[place] = at.home[place + 4 * (game.decks == 2 and at.home[place] > KING)]
        cost: cython.int = self.card * at.starts[game.column_count]
        cost += self.uneven * (max(due[0], due[1], due[2], due[3]) - min(due[0], due[1], due[2], due[3]))
        cost -= self.redeal * at.redeals * (at.redeals != ENDLESS)
        for place in range(game.cell_count):
            if at.cells[place] != GAP:
                cost += self.card + self.in_cell + self.cell_rank * wait_of(at.cells[place], due)
        empty: cython.int = 0
        self.breaks = 0
        for place in range(game.column_count):
            empty += not height_of(at, place)
            cost += column_cost(self, game, at.cards + at.starts[place], height_of(at, place), due)
        whole: cython.int = cost + self.no_column * (empty == 0) + self.one_column * (empty == 1)
        return whole


@cython.cfunc
@cython.nogil
@cython.inline
def wait_of(card: cython.int, due: cython.pointer[cython.int]) -> cython.int:
    """How many of its suit go home before a card can."""
    wait: cython.int = rank_of(card) - due[card % 4]
    return wait + (KING + 1) * (wait < 0)


@cython.cfunc
@cython.nogil
@cython.inline
def column_cost(
    w: PileWeights,
    game: PileGame,
    cards: cython.pointer[uint8_t],
    size: cython.int,
    due: cython.pointer[cython.int],
) -> cython.int:
    if not size:
        return 0
    cost: cython.int = w.column + w.column_rank * (KING - rank_of(cards[0]))
    soonest: cython.pointer[cython.int] = w.soonest
    soonest[0] = soonest[1] = soonest[2] = soonest[3] = KING + 1
    lowest: cython.int = KING
    covering: cython.int = 0  # what any card costs for those beneath it
    index: cython.int
    for index in range(size):
        card: cython.int = cards[index]
        wait: cython.int = wait_of(card, due)
        if index and not game.guests[cards[index - 1]] & bit(card):
            cost += w.out_of_sequence + cost_noise(w.seed, card) // 2
            w.breaks += 1
            covering += w.over_break
        elif index and card > cards[index - 1]:
            cost += w.built_up
        cost += (
            covering + w.over_lower * (rank_of(card) > lowest) + w.over_own_suit * (wait > soonest[card % 4])
        )
        covering += w.over_next * (wait == 0) + w.over_second * (wait == 1) + w.over_third * (wait == 2)
        lowest, soonest[card % 4] = min(lowest, rank_of(card)), min(soonest[card % 4], wait)
    return cost
