"""What the quick and the complete search have in common."""

import cython
from cython.cimports.fcq.solver.kernel.budget import Budget
from cython.cimports.fcq.solver.kernel.frontier import Frontier
from cython.cimports.fcq.solver.kernel.game import Game
from cython.cimports.fcq.solver.kernel.memory import Block
from cython.cimports.fcq.solver.kernel.structs import Move, Node, Position
from cython.cimports.fcq.solver.kernel.table import Table


class Search:
    root: Position  # the start, settled
    line: cython.pointer[Move]  # after a win, its steps

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.table, self.frontier, self.line_block = Table(budget), Frontier(), Block()

    def trace(self, node: Node) -> cython.int:
        """Fill `line` with the nodes that lead to this one, for the caller to turn into steps."""
        self.length = 0
        ancestor: Node = node
        while ancestor:
            ancestor = self.table.parents[ancestor]
            self.length += 1
        size: cython.size_t = (self.length + 1) * cython.sizeof(Move)
        self.line = cython.cast(cython.pointer[Move], self.line_block.reserve(size))
        step: cython.size_t = self.length
        while node:
            step -= 1
            self.line[step] = node
            node = self.table.parents[node]
        return 0
