"""What the quick and the complete search have in common."""

import cython
from cython.cimports.fcq.solver.kernel.budget import Budget
from cython.cimports.fcq.solver.kernel.frontier import Frontier
from cython.cimports.fcq.solver.kernel.game import Game
from cython.cimports.fcq.solver.kernel.memory import Block
from cython.cimports.fcq.solver.kernel.structs import Move, Position


class Search:
    root: Position  # the start, settled
    line: cython.pointer[Move]  # after a win, its steps

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.frontier, self.line_block = Frontier(), Block()

    def start_line(self, length: cython.size_t) -> cython.int:
        self.line = cython.cast(
            cython.pointer[Move], self.line_block.reserve((length + 1) * cython.sizeof(Move))
        )
        self.length = length
        return 0
