"""What the searches have in common: a start, and the line of a win."""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.frontier import Frontier
from cython.cimports.fcq.solver.kernel.core.moves import Move, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import At, Position
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.keys import Keys
from cython.cimports.libc.string import memcmp, memcpy


class Search:
    root: Position  # the start, settled
    line: cython.pointer[Move]  # after a win, its steps
    steps: cython.pointer[Step]
    key: cython.pointer[Word]

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.frontier, self.line_buffer = Frontier(), Buffer()

    def start_line(self, length: cython.size_t) -> cython.int:
        self.line = cython.cast(
            cython.pointer[Move], self.line_buffer.reserve((length + 1) * cython.sizeof(Move))
        )
        self.length = length
        return 0

    def trace(self, table: TranspositionTable, node: Node) -> cython.int:
        """Fill the line with the nodes that lead to this one."""
        length: cython.size_t = 0
        ancestor: Node = node
        while ancestor:
            ancestor = table.parents[ancestor]
            length += 1
        self.start_line(length)
        while node:
            length -= 1
            self.line[length] = node
            node = table.parents[node]
        return 0

    def recall_steps(self, table: TranspositionTable, keys: Keys, at: At) -> cython.int:
        """Steps are not stored, so find again the one that leads to each node of the line, moving `at`."""
        child = cython.declare(Position)
        done: cython.size_t
        index: cython.int
        for done in range(self.length):
            wanted: cython.pointer[Word] = table.key_of(self.line[done])
            for index in range(self.game.list_steps(at, self.steps)):
                memcpy(cython.address(child), at, self.game.position_bytes)
                self.game.play(cython.address(child), self.steps[index].move)
                keys.pack(cython.address(child), self.key)
                if memcmp(self.key, wanted, keys.words * cython.sizeof(Word)) == 0:
                    self.line[done] = self.steps[index].move
                    memcpy(at, cython.address(child), self.game.position_bytes)
                    break
            else:
                with cython.gil:
                    raise RuntimeError("the search lost its winning line")
        return 0

    def winning_moves(self) -> bytes:
        return self.game.record_line(self.line, self.length)
