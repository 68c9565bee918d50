"""The chain of layers for one board: from the relaxation with nothing pinned down to the real game.

Most boards need only those two. Once they have had some turns, layers with some twins pinned go between
them. Which twins help differs from board to board, so several orders of pinning each have a few turns. The
first and the last layer keep their answers throughout, since an answer holds however it was found.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, Cards, Word
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, WON
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, Position, is_won
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import PinnedKeys, Relaxation, UnpinnedKeys
from cython.cimports.fcq.solver.kernel.games.game import Keys
from cython.cimports.fcq.solver.kernel.search.best_first import Search
from cython.cimports.fcq.solver.kernel.search.structs import ALIVE, DEAD, EXPANSIONS, NODES_BETWEEN_CHECKS
from cython.cimports.fcq.solver.kernel.search.structs import Expansion, Frame
from cython.cimports.libc.stdint import uint64_t

from fcq.solver.kernel.core.budget import LimitReachedError
from fcq.solver.model.outcome import Proof
from fcq.solver.weights.plans import Plan

BYTES_A_STATE = cython.declare(uint64_t, 4 + 7)  # besides the key: a mark, and slots at least 4/7 full
TURNS_AN_ORDER = cython.declare(cython.int, 3)
FULLY_RELAXED = Proof("relaxation", (0,))


class Layer:
    """One relaxation in a chain, which says of any position whether it is alive there, and remembers.

    Each layer pins more twins than the one above it, so its classes are parts of that layer's. A class that
    is dead above holds only lost positions, and so do its parts: a layer enters a position only if it is
    alive above.

    The search is depth-first, and finds strongly connected components as Tarjan's does. A position is open
    from when it is entered until its answer is known, and every open position can reach the one being
    expanded.
        - When a win is found, all that is open is therefore alive.
        - When a position is finished and nothing under it led to an earlier open one, it and all that were
          opened since lead only to each other or to dead positions. They are dead.
    So each position is entered once, however many questions are asked. Only "dead" is ever relied on.
    """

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
        if expansion.node != layer.frames[depth].node:
            expand(layer, layer.frames[depth].node, expansion)

        child = expansion.position
        layer.game.pinned = layer.pinned
        layer.game.play(cython.address(child), expansion.moves[left - 1])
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
    at: At = cython.address(expansion.position)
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
        expansion.moves[index] = steps[index].move
    expansion.node = node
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


class PathFinder(Search):
    """The line of a win that the real layer has found."""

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


class Layers:
    root: Position
    first: Layer
    real: Layer
    between: list[Layer]
    closed: Layer  # the last that was asked about the start
    turns_pinned: int

    def __init__(self, game: Relaxation, keys: Keys, weights: object, plan: Plan, budget: Budget) -> None:
        self.game, self.keys, self.weights, self.plan, self.budget = game, keys, weights, plan, budget
        coarsest = UnpinnedKeys(game) if game.shape.decks == 1 else PinnedKeys(game, keys, 0)
        self.first, self.real = Layer(game, coarsest, budget), Layer(game, keys, budget)
        self.between = []

    def begin(self, board: bytes) -> cython.int:
        self.game.pinned = ALL_CARDS
        self.game.begin_proof(board, self.weights, cython.address(self.root))
        self.keys.prepare()
        self.turns_pinned = 0
        self.first.begin(0, None)
        return self.real.begin(ALL_CARDS, self.first)

    def release(self) -> None:
        self.first.release()
        self.real.release()
        self.real.above, self.between, self.closed, self.budget.bytes_held = None, [], self.first, 0

    def search(self, states: uint64_t) -> cython.int:
        """Take a turn. GOING_ON if it ends undecided, and GAVE_UP if there is no room for another."""
        if states >= self.plan.first_pinned_turn and self.plan.pinnings:
            if self.turns_pinned % TURNS_AN_ORDER == 0:
                pin(self, self.plan.pinnings[self.turns_pinned // TURNS_AN_ORDER % len(self.plan.pinnings)])
            self.turns_pinned += 1
        end: uint64_t = self.budget.states + states
        ending: cython.int = GAVE_UP
        while ending == GAVE_UP and self.budget.states < end:
            # A state may or may not lengthen a path, so the room is worked out afresh until none is left.
            room: uint64_t = self.budget.room(
                max(self.first.most_bytes_a_state(), self.real.most_bytes_a_state())
            )
            if not room:
                return GAVE_UP
            self.budget.turn_end = min(end, self.budget.states + room)
            ending = judge_start(self)
            count_memory(self)
            if ending == GAVE_UP and self.budget.spare():  # a table has as many nodes as it can number
                return GAVE_UP
        return GOING_ON if ending == GAVE_UP else ending

    def proof(self) -> Proof:
        """After a search that was EXHAUSTED."""
        if self.closed is self.first:
            return FULLY_RELAXED
        pinned = [0]
        layer: Layer
        for layer in self.between:
            pinned.append(layer.pinned)
            if layer is self.closed:
                return Proof("relaxation", tuple(pinned))
        return Proof("real", tuple(pinned))

    def winning_moves(self) -> bytes:
        """After a search that WON. The depth-first line is absurdly long, so it is only a last resort."""
        path = PathFinder(self.real, self.budget)
        path.root = self.root
        try:
            path.find_shortest()
        except (LimitReachedError, MemoryError):
            path.follow_search()
        return path.winning_moves()


@cython.cfunc
@cython.exceptval(-1)
def pin(layers: Layers, pinnings: object) -> cython.int:
    """Put layers with these sets of cards pinned between the first and the real one."""
    layers.between, layers.closed = [], layers.first  # or it would keep the old ones in memory
    above: Layer = layers.first
    for pinned in cython.cast(tuple, pinnings):
        cards: Cards = above.pinned | pinned  # never fewer than above, on which soundness rests
        layer: Layer = Layer(layers.game, PinnedKeys(layers.game, layers.keys, cards), layers.budget)
        layer.begin(cards, above)
        layers.between.append(layer)
        above = layer
    layers.real.above = above
    return count_memory(layers)


@cython.cfunc
@cython.exceptval(-1)
def judge_start(layers: Layers) -> cython.int:
    """Ask each layer about the start, so that a loss is credited to the coarsest that shows it."""
    ending: cython.int = WON
    layer: Layer
    for layer in (layers.first, *layers.between, layers.real):
        layers.closed = layer
        with cython.nogil:
            ending = layer.judge(cython.address(layers.root))
        if ending != WON:
            break
    return ending


@cython.cfunc
@cython.exceptval(-1)
def count_memory(layers: Layers) -> cython.int:
    layers.budget.bytes_held = layers.first.bytes_held() + layers.real.bytes_held()
    layer: Layer
    for layer in layers.between:
        layers.budget.bytes_held += layer.bytes_held()
    return 0
