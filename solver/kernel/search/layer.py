"""One relaxation in a chain, which says of any position whether it is alive there, and remembers.

Each layer pins more twins than the one above it, so its classes are parts of that layer's. A class that is
dead above holds only lost positions, and so do its parts: a layer enters a position only if it is alive
above.

The search is depth-first, and finds strongly connected components as Tarjan's does. A position is open from
when it is entered until its answer is known, and every open position can reach the one being expanded.
    - When a win is found, all that is open is therefore alive.
    - When a position is finished and nothing under it led to an earlier open one, it and all that were opened
      since lead only to each other or to dead positions. They are dead.
So each position is entered once, however many questions are asked. Only "dead" is ever relied on.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, WON
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, Position
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import Relaxation
from cython.cimports.fcq.solver.kernel.games.keys import Keys
from cython.cimports.fcq.solver.kernel.search.structs import (
    ALIVE,
    DEAD,
    EXPANSIONS,
    NODES_BETWEEN_CHECKS,
    Expansion,
    Frame,
)
from cython.cimports.libc.stdint import uint64_t

BYTES_A_STATE = cython.declare(uint64_t, 4 + 7)  # besides the key: a mark, and slots at least 4/7 full


class Layer:
    above: "Layer | None"
    frames: cython.pointer[Frame]  # the path from the position that was asked about
    depth: uint64_t
    deepest: uint64_t
    expanded: uint64_t
    winning_depth: uint64_t  # of the path, when the last win was found
    expansions: cython.pointer[Expansion]  # of the last few frames, by their depth
    last_open: Node
    steps: cython.pointer[Step]
    key: cython.pointer[Word]

    def __init__(self, game: Relaxation, keys: Keys, budget: Budget) -> None:
        self.game, self.keys, self.budget = game, keys, budget
        self.table, self.frame_buffer, self.expansion_buffer = TranspositionTable(budget), Buffer(), Buffer()
        self.expansions = cython.cast(
            cython.pointer[Expansion], self.expansion_buffer.reserve(EXPANSIONS * cython.sizeof(Expansion))
        )

    def begin(self, pinned: Cards, above: "Layer | None") -> cython.int:
        """Start afresh, on the board that the game has been set up for."""
        self.pinned, self.above = pinned, above
        self.depth = self.deepest = self.winning_depth = 0
        self.last_open = NO_NODE
        self.table.is_tight = True
        return self.table.reset(self.keys.words, DEAD)

    def release(self) -> None:
        self.table.release()
        self.frame_buffer.release()

    def bytes_held(self) -> uint64_t:
        return self.table.size * bytes_a_state(self) + self.deepest * cython.sizeof(Frame)

    def most_bytes_a_state(self) -> uint64_t:
        return bytes_a_state(self) + cython.sizeof(Frame)

    def judge(self, at: At) -> cython.int:
        """WON if a position is alive and EXHAUSTED if it is dead. After GAVE_UP, a later turn goes on."""
        if self.depth and search(self) == GAVE_UP:  # an earlier question is still open
            return GAVE_UP
        node: Node = 0
        ending: cython.int = enter(self, at, cython.address(node))
        return search(self) if ending == GOING_ON else ending


@cython.cfunc
def bytes_a_state(layer: Layer) -> uint64_t:
    return layer.keys.words * cython.sizeof(Word) + BYTES_A_STATE


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def search(layer: Layer) -> cython.int:
    child = cython.declare(Position)
    reached: Node = 0
    while layer.depth:
        depth: uint64_t = layer.depth - 1
        left: cython.int = layer.frames[depth].left
        if not left:
            leave(layer)
            continue
        expansion: cython.pointer[Expansion] = layer.expansions + depth % EXPANSIONS
        if expansion[0].node != layer.frames[depth].node:
            expand(layer, layer.frames[depth].node, expansion)

        child = expansion[0].position
        layer.game.pinned = layer.pinned
        layer.game.play(cython.address(child), expansion[0].moves[left - 1])
        ending: cython.int = enter(layer, cython.address(child), cython.address(reached))
        if ending == GAVE_UP:
            return GAVE_UP
        if ending == WON:
            close(layer, 0, ALIVE)
            layer.winning_depth, layer.depth = layer.depth, 0
            return WON
        layer.frames[depth].left = left - 1
        if ending == GOING_ON:
            layer.frames[depth].oldest = min(layer.frames[depth].oldest, reached)
    return EXHAUSTED


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def enter(layer: Layer, at: At, reached: cython.pointer[Node]) -> cython.int:
    """What is known of a position. GOING_ON means that it is open, now if not before, as node `reached`."""
    if CHECKS_POSITIONS:
        layer.game.check(at)
    if not at.segments_left:  # nothing lies on a lower card
        return WON
    layer.keys.pack(at, layer.key)
    hashed: Word = layer.table.locate(layer.key)
    node: Node = layer.table.find(layer.key, hashed)
    if node != NO_NODE:
        mark: Node = layer.table.parents[node]
        reached[0] = node
        return WON if mark == ALIVE else EXHAUSTED if mark == DEAD else GOING_ON

    if layer.above is not None:
        ending: cython.int = layer.above.judge(at)
        if ending != WON:
            return ending
    if not layer.budget.spare() or layer.table.store(layer.key, hashed, layer.last_open) == FULL:
        return GAVE_UP
    layer.budget.states += 1
    node = layer.last_open = reached[0] = layer.table.size - 1
    if layer.depth == layer.deepest:
        layer.deepest += 1
        size: cython.size_t = layer.deepest * cython.sizeof(Frame)
        layer.frames = cython.cast(cython.pointer[Frame], layer.frame_buffer.reserve(size))
    layer.frames[layer.depth].node = layer.frames[layer.depth].oldest = node
    layer.frames[layer.depth].left = expand(layer, node, layer.expansions + layer.depth % EXPANSIONS)
    layer.depth += 1
    return GOING_ON


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def expand(layer: Layer, node: Node, expansion: cython.pointer[Expansion]) -> cython.int:
    """List and count a position's steps, the most promising last. Its key gives the same each time."""
    at: At = cython.address(expansion[0].position)
    layer.keys.unpack(layer.table.key_of(node), at)
    layer.expanded += 1
    if layer.expanded % NODES_BETWEEN_CHECKS == 0:
        layer.budget.check()
    layer.game.pinned = layer.pinned
    steps: cython.pointer[Step] = layer.steps
    size: cython.int = layer.game.list_steps(at, steps)
    index: cython.int
    for index in range(1, size):
        step: Step = steps[index]
        place: cython.int = index
        while place and steps[place - 1].score < step.score:
            steps[place] = steps[place - 1]
            place -= 1
        steps[place] = step
    for index in range(size):
        expansion[0].moves[index] = steps[index].move
    expansion[0].node = node
    return size


@cython.cfunc
@cython.nogil
@cython.inline
def leave(layer: Layer) -> cython.void:
    """Step back from a position that has no step left."""
    layer.depth -= 1
    frame: Frame = layer.frames[layer.depth]
    if frame.oldest == frame.node:
        close(layer, frame.node, DEAD)
    else:
        layer.frames[layer.depth - 1].oldest = min(layer.frames[layer.depth - 1].oldest, frame.oldest)


@cython.cfunc
@cython.nogil
@cython.inline
def close(layer: Layer, oldest: Node, mark: Node) -> cython.void:
    """Mark the open positions, from this one on."""
    while layer.last_open != NO_NODE and layer.last_open >= oldest:
        node: Node = layer.last_open
        layer.last_open, layer.table.parents[node] = layer.table.parents[node], mark
