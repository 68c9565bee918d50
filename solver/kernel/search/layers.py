"""The chain of layers for one board: from the relaxation with nothing pinned down to the real game.

Most boards need only those two, under the counting relaxation. A layer is slow where its own steps can make
two twins trade places: each such pair doubles its positions, and to pin it shows little. So after each turn
the busiest layer is given one just above it, which pins all that it does but those pairs. A layer keeps its
answers while those above it change, since an answer holds however it was found.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, SUIT, Cards, Word, bit, lowest, twins
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, WON
from cython.cimports.fcq.solver.kernel.core.moves import MAX_STEPS, NO_NODE, Node
from cython.cimports.fcq.solver.kernel.core.position import At, Position, is_won
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.freecell.counting import Counting
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import PinnedKeys, Relaxation
from cython.cimports.fcq.solver.kernel.games.freecell.structs import TRIED, WINS, WITHIN, Successor
from cython.cimports.fcq.solver.kernel.games.freecell.unpinned import UnpinnedKeys
from cython.cimports.fcq.solver.kernel.games.game import Keys
from cython.cimports.fcq.solver.kernel.search.best_first import Search
from cython.cimports.fcq.solver.kernel.search.structs import ALIVE, DEAD, NODES_BETWEEN_CHECKS, OPEN, Opened
from cython.cimports.fcq.solver.kernel.search.structs import Plateau
from cython.cimports.libc.stdint import uint64_t

from fcq.solver.model.outcome import MAX_LAYERS, UNAIDED, Proof
from fcq.solver.weights.plans import Plan

BYTES_A_STATE = cython.declare(uint64_t, 4 + 7)  # besides the key: a mark, and slots at least 4/7 full
SAMPLES = cython.declare(Node, 256)  # of the positions from a layer's last turn
RARE = 50  # a pair stays pinned if it has traded places in under one of so many
FULLY_RELAXED = Proof("relaxation", (0,))


class Layer:
    """One relaxation in a chain, which says of any position whether it is alive there, and remembers.

    Each layer pins more twins than the one above it, so its classes are parts of that layer's. A class that
    is dead above holds only lost positions, and so do its parts: a layer leaves it out. The counting
    relaxation is above them all.

    Most steps only move loose cards about, and can be undone. The positions that such steps lead to are a
    plateau. Any other step is an exit: it frees a fixed card or sends one home for good, so no line leads
    back from it. The search is breadth-first within a plateau, and depth-first through the exits, which it
    takes as it meets them.
        - When no position of a plateau is left and every exit was dead, its positions lead only to each other
          or to dead ones. They are dead.
        - When a win is found, the plateaus that are open are taken to be alive.
    So each position is entered once, however many questions are asked. Only "dead" is ever relied on.
    """

    above: "Layer | None"
    counting: Counting | None
    plateaus: cython.pointer[Plateau]  # those that are open, from the position that was asked about on
    depth: cython.int
    opened: cython.pointer[Opened]  # their positions
    open_count: Node
    most_open: Node
    successors: cython.pointer[Successor]  # of each one's current position
    successor_keys: cython.pointer[Word]
    successor_room: cython.size_t
    last_before_win: Node  # its place in `opened`
    size_before: Node  # of the table, when the last turn began
    needs_review: bool  # whether a layer above is newer than its open plateaus
    expanded: uint64_t
    key: cython.pointer[Word]

    def __init__(self, keys: PinnedKeys, counting: Counting | None, budget: Budget) -> None:
        self.keys, self.counting, self.budget, self.table = keys, counting, budget, TranspositionTable(budget)
        self.open_buffer, self.successor_buffer, self.key_buffer = Buffer(), Buffer(), Buffer()
        self.table.is_tight = True

    def begin(self, above: "Layer | None") -> cython.int:
        """Start afresh, on the board that the game has been set up for."""
        self.above, self.last_before_win, self.needs_review = above, NO_NODE, False
        self.depth = self.open_count = self.most_open = self.size_before = 0
        self.keys.prepare()
        return self.table.reset(self.keys.words, DEAD)

    def release(self) -> None:
        self.table.release()
        self.open_buffer.release()

    def judge(self, at: At, fixed: Cards) -> cython.int:
        """WON if a position is alive and EXHAUSTED if it is dead. After GAVE_UP, a later turn goes on."""
        if self.depth and search(self) == GAVE_UP:  # an earlier question is still open
            return GAVE_UP
        if not at.segments_left:  # nothing lies on a lower card
            return WON
        self.keys.pack(at, self.key)
        ending: cython.int = enter(self, self.key, self.table.locate(self.key), fixed, NO_NODE)
        return search(self) if ending == GOING_ON else ending


@cython.cfunc
def bytes_a_state(layer: Layer) -> uint64_t:
    return layer.keys.words * cython.sizeof(Word) + BYTES_A_STATE


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def search(layer: Layer) -> cython.int:
    while layer.depth:
        plateau: cython.pointer[Plateau] = layer.plateaus + (layer.depth - 1)
        ending: cython.int = take_exit(layer, plateau) if plateau.exits else spread(layer, plateau)
        if ending == GAVE_UP:
            return GAVE_UP
        if ending == WON:
            layer.last_before_win, layer.depth = plateau.current, 0
            close(layer, 0, ALIVE)
            return WON
    return EXHAUSTED


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(-1)
def take_exit(layer: Layer, plateau: cython.pointer[Plateau]) -> cython.int:
    """Take the best that is left of the current position's."""
    best: cython.size_t = plateau.start
    index: cython.size_t
    for index in range(plateau.start + 1, plateau.end):
        best = index if layer.successors[index].score < layer.successors[best].score else best
    taken: Successor = layer.successors[best]
    if taken.score == WINS:
        return WON
    key: cython.pointer[Word] = layer.successor_keys + best * layer.keys.words
    ending: cython.int = enter(layer, key, taken.hashed, taken.fixed, plateau.current)
    if ending != GAVE_UP:
        layer.successors[best].score = TRIED
        plateau.exits -= 1
    return ending


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def enter(layer: Layer, key: cython.pointer[Word], hashed: Word, fixed: Cards, parent: Node) -> cython.int:
    """What is known of a position on no open plateau. GOING_ON means that it has opened one."""
    node: Node = layer.table.find(key, hashed)
    if node != NO_NODE:
        return EXHAUSTED if layer.table.parents[node] == DEAD else WON
    ending: cython.int = WON if layer.counting is None else layer.counting.judge(fixed)
    position = cython.declare(Position)
    if ending == WON and layer.above is not None:
        layer.keys.unpack(key, cython.address(position))
        ending = layer.above.judge(cython.address(position), fixed)
    if ending != WON:
        return ending
    if not open_position(layer, key, hashed, parent):
        return GAVE_UP
    plateau: cython.pointer[Plateau] = layer.plateaus + layer.depth
    plateau.first = plateau.current = layer.open_count - 1
    plateau.start = layer.plateaus[layer.depth - 1].end if layer.depth else 0
    layer.depth += 1
    expand(layer, plateau)
    return GOING_ON


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(-1)
def spread(layer: Layer, plateau: cython.pointer[Plateau]) -> cython.int:
    """Open the current position's successors within the plateau, and go on to the next."""
    oldest: Node = layer.opened[plateau.first].node
    index: cython.size_t
    for index in range(plateau.start, plateau.end):
        if layer.successors[index].score == WITHIN:
            key: cython.pointer[Word] = layer.successor_keys + index * layer.keys.words
            node: Node = layer.table.find(key, layer.successors[index].hashed)
            if node == NO_NODE and not open_position(
                layer, key, layer.successors[index].hashed, plateau.current
            ):
                return GAVE_UP
            if node < oldest and layer.table.parents[node] != DEAD:  # a later one is on this plateau, or dead
                return WON
    plateau.current += 1
    if plateau.current < layer.open_count:
        expand(layer, plateau)
    else:
        close(layer, plateau.first, DEAD)
        layer.depth -= 1
    return GOING_ON


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(-1)
def open_position(layer: Layer, key: cython.pointer[Word], hashed: Word, parent: Node) -> cython.int:
    """Store a new position, if there is room."""
    if not layer.budget.spare() or layer.table.store(key, hashed, OPEN) == FULL:
        return False
    layer.budget.states += 1
    if layer.open_count == layer.most_open:
        layer.most_open += 1
        size: cython.size_t = layer.most_open * cython.sizeof(Opened)
        layer.opened = cython.cast(cython.pointer[Opened], layer.open_buffer.reserve(size))
    layer.opened[layer.open_count].node, layer.opened[layer.open_count].parent = layer.table.size - 1, parent
    layer.open_count += 1
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def expand(layer: Layer, plateau: cython.pointer[Plateau]) -> cython.int:
    """List the successors of the plateau's current position, and start looking them up."""
    layer.expanded += 1
    if layer.expanded % NODES_BETWEEN_CHECKS == 0:
        layer.budget.check()
    words: cython.size_t = layer.keys.words
    if plateau.start + MAX_STEPS > layer.successor_room:
        room: cython.size_t = plateau.start + 2 * MAX_STEPS
        layer.successors = cython.cast(
            cython.pointer[Successor], layer.successor_buffer.reserve(room * cython.sizeof(Successor))
        )
        layer.successor_keys = cython.cast(
            cython.pointer[Word], layer.key_buffer.reserve(room * words * cython.sizeof(Word))
        )
        layer.successor_room = room
    plateau.end = plateau.start + layer.keys.list_successors(
        layer.table.key_of(layer.opened[plateau.current].node),
        layer.successors + plateau.start,
        layer.successor_keys + plateau.start * words,
    )
    plateau.exits = 0
    index: cython.size_t
    for index in range(plateau.start, plateau.end):
        layer.successors[index].hashed = layer.table.locate(layer.successor_keys + index * words)
        plateau.exits += layer.successors[index].score != WITHIN
    return 0


@cython.cfunc
@cython.nogil
@cython.inline
def close(layer: Layer, start: Node, mark: Node) -> cython.void:
    """Mark the open positions, from this place on."""
    place: Node
    for place in range(start, layer.open_count):
        layer.table.parents[layer.opened[place].node] = mark
    layer.open_count = start


@cython.cfunc
@cython.exceptval(-1)
def review(layer: Layer, above: Layer) -> cython.int:
    """Close the open plateaus that are dead in new layers above, which spares listing a vast one."""
    position = cython.declare(Position)
    depth: cython.int
    for depth in range(layer.depth):
        first: Node = layer.plateaus[depth].first
        layer.keys.unpack(layer.table.key_of(layer.opened[first].node), cython.address(position))
        fixed: Cards = layer.keys.relaxation.fixed_cards(cython.address(position))
        with cython.nogil:
            ending: cython.int = above.judge(cython.address(position), fixed)
        if ending == EXHAUSTED:
            close(layer, first, DEAD)
            layer.depth = depth
        if ending != WON:
            return ending
    return WON


@cython.cfunc
@cython.exceptval(-1)
def trading_cards(layer: Layer, start: Node) -> Cards:
    """The twins that the layer has often met in each other's places, in its positions from this one on."""
    position = cython.declare(Position)
    at: At = cython.address(position)
    game: Relaxation = layer.keys.relaxation
    game.pinned = 0
    samples = range(start, layer.table.size, (layer.table.size - start) // SAMPLES + 1)
    trades: dict[int, int] = {}
    node: Node
    for node in samples:
        layer.keys.unpack(layer.table.key_of(node), at)
        cards: Cards = game.in_doubt(at)
        while cards:
            card: cython.int = lowest(cards)
            cards &= cards - 1
            others: Cards = twins(bit(card), game.shape.built_by) & cards
            while others:
                if layer.keys.pack_traded(at, card, lowest(others), layer.key):
                    found: Node = layer.table.find(layer.key, layer.table.locate(layer.key))
                    pair: Cards = bit(card) | bit(lowest(others))
                    trades[pair] = trades.get(pair, 0) + (found not in (NO_NODE, node))
                others &= others - 1
    cards = 0
    for pair in trades:
        cards |= pair * (trades[pair] * RARE >= len(samples))
    return cards


@cython.cfunc
def winning_moves(layer: Layer, position: Position) -> bytes:
    """The win that the real layer has found, when it was asked only about this position."""
    path: Search = Search(layer.keys.game, layer.budget)
    layer.keys.relaxation.pinned = ALL_CARDS
    length: cython.size_t = 0
    place: Node = layer.last_before_win
    while place and place != NO_NODE:
        place = layer.opened[place].parent
        length += 1
    path.start_line(length)
    place = layer.last_before_win
    while length:
        length -= 1
        path.line[length], place = layer.opened[place].node, layer.opened[place].parent
    path.recall_steps(layer.table, layer.keys, cython.address(position))
    index: cython.int
    for index in range(path.game.list_steps(cython.address(position), path.steps)):
        child: Position = position
        path.game.play(cython.address(child), path.steps[index].move)
        if is_won(cython.address(child)):  # the last position was never stored
            path.line[path.length] = path.steps[index].move
            path.length += 1
            break
    return path.winning_moves()


class Layers:
    root: Position
    counting: Counting | None  # only one deck has one
    relaxed: list[Layer]  # from the coarsest on; a game without twins has none
    real: Layer
    closed: cython.int  # which of them all was last asked about the start

    def __init__(self, game: Relaxation, keys: Keys, weights: object, plan: Plan, budget: Budget) -> None:
        self.game, self.keys, self.weights, self.plan, self.budget = game, keys, weights, plan, budget
        self.counting = Counting(game, budget) if game.shape.decks == 1 else None
        self.real, self.relaxed = Layer(PinnedKeys(game, keys, ALL_CARDS), self.counting, budget), []
        if game.shape.built_by != SUIT:
            coarsest = UnpinnedKeys(game) if game.shape.decks == 1 else PinnedKeys(game, keys, 0)
            self.relaxed.append(Layer(coarsest, self.counting, budget))

    def begin(self, board: bytes) -> cython.int:
        self.game.pinned = ALL_CARDS
        self.game.begin_proof(board, self.weights, cython.address(self.root))
        self.keys.prepare()
        if self.counting is not None:
            self.counting.begin()
        above: Layer | None = None
        layer: Layer
        for layer in self.relaxed:
            layer.begin(above)
            above = layer
        return self.real.begin(above)

    def release(self) -> None:
        if self.counting is not None:
            self.counting.table.release()
        del self.relaxed[1:]
        layer: Layer
        for layer in self.relaxed:
            layer.release()
        self.real.release()
        self.real.above, self.budget.bytes_held = None, 0

    def search(self, states: uint64_t) -> cython.int:
        """Take a turn. GOING_ON if it ends undecided, and GAVE_UP if there is no room for another."""
        if states >= self.plan.first_pinned_turn and self.relaxed:
            relieve_busiest(self)
        end: uint64_t = self.budget.states + states
        ending: cython.int = GAVE_UP
        while ending == GAVE_UP and self.budget.states < end:
            # A state may or may not stay open, so the room is worked out afresh until none is left.
            room: uint64_t = self.budget.room(most_bytes_a_state(self))
            if not room:
                return GAVE_UP
            self.budget.turn_end = min(end, self.budget.states + room)
            ending = judge_start(self)
            count_memory(self)
            if ending == GAVE_UP and self.budget.spare():  # a table has as many nodes as it can number
                return GAVE_UP
        return GOING_ON if ending == GAVE_UP else ending

    def proof(self) -> Proof:
        """After a search that was EXHAUSTED. Each layer is under the counting one, which it need not name."""
        if self.closed == 0:
            return FULLY_RELAXED if self.relaxed else UNAIDED
        pinned = tuple([cython.cast(Layer, layer).keys.pinned for layer in self.relaxed[: self.closed + 1]])
        return Proof("relaxation" if self.closed < len(self.relaxed) else "real", pinned)

    def winning_moves(self) -> bytes:
        """After a search that WON."""
        return winning_moves(self.real, self.root)


@cython.cfunc
@cython.exceptval(-1)
def relieve_busiest(layers: Layers) -> cython.int:
    """Give the layer that grew most in the last turn one above it, without its trading twins pinned."""
    chain = [*layers.relaxed, layers.real]
    busiest: Layer = layers.real
    growth: Node = 0
    layer: Layer
    for layer in chain[1:]:
        if layer.table.size - layer.size_before > growth:
            busiest, growth = layer, layer.table.size - layer.size_before
        layer.size_before = layer.table.size
    pinned: Cards = busiest.keys.pinned & ~trading_cards(busiest, busiest.table.size - growth)
    if pinned == busiest.keys.pinned or len(layers.relaxed) == MAX_LAYERS:
        return 0
    # Soundness rests on each layer's pinning all that the one above does.
    place: cython.int = chain.index(busiest)
    above: Layer = chain[0]
    for layer in chain[:place]:
        above = above if layer.keys.pinned & ~pinned else layer
    kept = chain[: chain.index(above) + 1]
    if pinned != above.keys.pinned:
        layer = Layer(PinnedKeys(layers.game, layers.keys, pinned), layers.counting, layers.budget)
        layer.begin(above)
        kept.append(layer)
    layers.relaxed, busiest.above = kept + layers.relaxed[place:], kept[len(kept) - 1]
    for layer in chain[place:]:
        layer.needs_review = True
    return count_memory(layers)


@cython.cfunc
@cython.exceptval(-1)
def judge_start(layers: Layers) -> cython.int:
    """Ask each layer about the start, so that a loss is credited to the coarsest that shows it."""
    fixed: Cards = layers.game.fixed_cards(cython.address(layers.root))
    ending: cython.int = WON
    layers.closed = -1
    while ending == WON and layers.closed < len(layers.relaxed):
        layers.closed += 1
        layer: Layer = layers.relaxed[layers.closed] if layers.closed < len(layers.relaxed) else layers.real
        if layer.needs_review and review(layer, layers.relaxed[layers.closed - 1]) == GAVE_UP:
            return GAVE_UP
        layer.needs_review = False
        with cython.nogil:
            ending = layer.judge(cython.address(layers.root), fixed)
    return ending


@cython.cfunc
def most_bytes_a_state(layers: Layers) -> uint64_t:
    most: uint64_t = bytes_a_state(layers.real)
    layer: Layer
    for layer in layers.relaxed:
        most = max(most, bytes_a_state(layer))
    return most + cython.sizeof(Opened)


@cython.cfunc
@cython.exceptval(-1)
def count_memory(layers: Layers) -> cython.int:
    layers.budget.bytes_held = 0 if layers.counting is None else layers.counting.bytes_held()
    layer: Layer | None = layers.real
    while layer is not None:
        layers.budget.bytes_held += layer.table.size * bytes_a_state(layer) + layer.most_open * cython.sizeof(
            Opened
        )
        layer = layer.above
    return 0
