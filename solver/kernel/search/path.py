"""The line of a win that the real layer has found."""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node
from cython.cimports.fcq.solver.kernel.core.position import Position, is_won
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.search.base import Search
from cython.cimports.fcq.solver.kernel.search.layer import Layer
from cython.cimports.fcq.solver.kernel.search.structs import ALIVE, NODES_BETWEEN_CHECKS


class PathFinder(Search):
    def __init__(self, layer: Layer, budget: Budget) -> None:
        Search.__init__(self, layer.game, budget)
        self.layer = layer
        layer.game.pinned = ALL_CARDS

    def follow_search(self) -> cython.int:
        """Take the path that the depth-first search took."""
        depth: cython.size_t
        self.start_line(self.layer.winning_depth - (self.layer.winning_depth != 0))
        for depth in range(self.length):
            self.line[depth] = self.layer.frames[depth + 1].node
        return finish(self)

    def find_shortest(self) -> cython.int:
        """Search breadth first among the positions that are alive, putting a parent in place of each mark."""
        table: TranspositionTable = self.layer.table
        if not table.size:
            return self.follow_search()
        queue_buffer: Buffer = Buffer()
        size: cython.size_t = table.size * cython.sizeof(Node)
        queue: cython.pointer[Node] = cython.cast(cython.pointer[Node], queue_buffer.reserve(size))
        with cython.nogil:
            last: Node = last_before_win(self, table, queue)
        if last == NO_NODE:
            return self.follow_search()
        self.trace(table, last)
        return finish(self)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=True)
def last_before_win(path: PathFinder, table: TranspositionTable, queue: cython.pointer[Node]) -> Node:
    queue[0] = table.parents[0] = 0
    position = cython.declare(Position)
    child = cython.declare(Position)
    done: cython.size_t = 0
    queued: cython.size_t = 1
    index: cython.int
    while done < queued:
        if done % NODES_BETWEEN_CHECKS == 0:
            path.budget.check()
        path.layer.keys.unpack(table.key_of(queue[done]), cython.address(position))
        for index in range(path.game.list_steps(cython.address(position), path.steps)):
            child = position
            path.game.play(cython.address(child), path.steps[index].move)
            if is_won(cython.address(child)):
                return queue[done]
            path.layer.keys.pack(cython.address(child), path.key)
            node: Node = table.find(path.key, table.locate(path.key))
            if node != NO_NODE and table.parents[node] == ALIVE:
                table.parents[node], queue[queued] = queue[done], node
                queued += 1
        done += 1
    return NO_NODE


@cython.cfunc
@cython.exceptval(-1)
def finish(path: PathFinder) -> cython.int:
    """Turn the line's nodes into steps, and add the last, whose position was never stored."""
    position: Position = path.root
    path.recall_steps(path.layer.table, path.layer.keys, cython.address(position))
    index: cython.int
    for index in range(path.game.list_steps(cython.address(position), path.steps)):
        child: Position = position
        path.game.play(cython.address(child), path.steps[index].move)
        if is_won(cython.address(child)):
            path.line[path.length] = path.steps[index].move
            path.length += 1
            break
    return 0
