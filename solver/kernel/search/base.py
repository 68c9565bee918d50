"""What the quick and the complete search have in common."""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.frontier import Frontier
from cython.cimports.fcq.solver.kernel.core.moves import Move
from cython.cimports.fcq.solver.kernel.core.position import Position
from cython.cimports.fcq.solver.kernel.games.game import Game


class Search:
    root: Position  # the start, settled
    line: cython.pointer[Move]  # after a win, its steps

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.frontier, self.line_buffer = Frontier(), Buffer()

    def start_line(self, length: cython.size_t) -> cython.int:
        self.line = cython.cast(
            cython.pointer[Move], self.line_buffer.reserve((length + 1) * cython.sizeof(Move))
        )
        self.length = length
        return 0
