"""A game's steps and keys, one call at a time, for tests and for debugging. No search uses this.

>>> probe = Probe(game, keys, weights)              # from `families.classes_for(rules)`
>>> position = probe.quiet(probe.start(pack_board(board)))
>>> [unpack_board(probe.board(after), rules) for after in probe.successors(position)]

A position is the kernel's own struct, as bytes. It means something only until the next `start`.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, now
from cython.cimports.fcq.solver.kernel.core.cards import DECK_SIZE, Cards, Word, count, suit_of
from cython.cimports.fcq.solver.kernel.core.codes import WON
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, MAX_STEPS, Step
from cython.cimports.fcq.solver.kernel.core.position import GAP, At, Position, segment_of
from cython.cimports.fcq.solver.kernel.games.freecell.counting import Counting
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import PinnedKeys, Relaxation
from cython.cimports.fcq.solver.kernel.games.freecell.structs import Successor
from cython.cimports.fcq.solver.kernel.games.game import Game, Keys
from cython.cimports.fcq.solver.kernel.search.layers import Layer
from cython.cimports.libc.string import memcpy

from fcq.solver.model.settings import Limits


@cython.cclass
class Probe:
    game: Game
    keys: Keys
    weights: object

    def __init__(self, game: Game, keys: Keys, weights: object) -> None:
        self.game, self.keys, self.weights = game, keys, weights

    def start(self, board: bytes) -> bytes:
        """A packed board as a position, before its forced moves."""
        self.game.set_up(cython.cast(cython.p_uchar, board))
        self.game.use_weights(self.weights)
        self.keys.prepare()
        return as_bytes(cython.address(self.game.start))

    def quiet(self, position: bytes) -> bytes:
        after: Position = position_of(position)
        self.game.settle(cython.address(after))
        return as_bytes(cython.address(after))

    def moved(self, position: bytes, card: int, source: int, target: int) -> bytes:
        """After one legal move and no more. Places are numbered as in a packed move."""
        after: Position = position_of(position)
        source, target = (place if place == HOME else min(place, CELL) for place in (source, target))
        self.game.move_cards(cython.address(after), card, source, target)
        return as_bytes(cython.address(after))

    def successors(self, position: bytes) -> list[bytes]:
        before: Position = position_of(position)
        room = bytearray(MAX_STEPS * cython.sizeof(Step))
        steps: cython.pointer[Step] = cython.cast(cython.pointer[Step], cython.cast(cython.p_uchar, room))
        found = []
        index: cython.int
        for index in range(self.game.list_steps(cython.address(before), steps)):
            after: Position = before
            self.game.play(cython.address(after), steps[index].move)
            found.append(as_bytes(cython.address(after)))
        return found

    def key(self, position: bytes) -> bytes:
        before: Position = position_of(position)
        key = bytearray(self.keys.words * cython.sizeof(Word))
        self.keys.pack(
            cython.address(before), cython.cast(cython.pointer[Word], cython.cast(cython.p_uchar, key))
        )
        return bytes(key)

    def position_for(self, key: bytes) -> bytes:
        found: Position = self.game.start
        self.keys.unpack(
            cython.cast(cython.pointer[Word], cython.cast(cython.p_uchar, key)), cython.address(found)
        )
        return as_bytes(cython.address(found))

    def is_consistent(self, position: bytes) -> bool:
        found: Position = position_of(position)
        return bool(self.game.is_consistent(cython.address(found)))

    def judged(self, layers: list[PinnedKeys], counts: bool, positions: list[bytes]) -> list[bool]:
        """Whether each position is alive in the last of some layers, or with none in the counting relaxation.

        The game must be a relaxation.
        """
        budget: Budget = Budget(Limits(), None)
        budget.start(now())
        budget.turn_end = budget.max_states
        game: Relaxation = cython.cast(Relaxation, self.game, typecheck=True)
        counting: Counting = Counting(game, budget)
        if counts:
            counting.begin()
        above: Layer | None = None
        for keys in layers:
            layer: Layer = Layer(keys, counting if counts else None, budget)
            layer.begin(above)
            above = layer
        alive = []
        for position in positions:
            asked: Position = position_of(position)
            fixed: Cards = game.fixed_cards(cython.address(asked))
            ending = layer.judge(cython.address(asked), fixed) if layers else counting.judge(fixed)
            alive.append(ending == WON)
        return alive

    def keys_after(self, key: bytes) -> list[bytes]:
        """The keys that a layer finds from this one. The probe's keys must be a relaxation's."""
        keys: PinnedKeys = cython.cast(PinnedKeys, self.keys, typecheck=True)
        found, written = bytearray(MAX_STEPS * cython.sizeof(Successor)), bytearray(MAX_STEPS * len(key))
        size = keys.list_successors(
            cython.cast(cython.pointer[Word], cython.cast(cython.p_uchar, key)),
            cython.cast(cython.pointer[Successor], cython.cast(cython.p_uchar, found)),
            cython.cast(cython.pointer[Word], cython.cast(cython.p_uchar, written)),
        )
        return [bytes(written[index * len(key) : (index + 1) * len(key)]) for index in range(size)]

    def board(self, position: bytes) -> bytes:
        """A position as a packed board, with the cells in order."""
        at: Position = position_of(position)
        piles = [at.home.twice] if self.game.shape.decks == 1 else [at.home.once, at.home.twice]
        packed = [count(cards & suit_of(suit)) for cards in piles for suit in range(4)]
        packed += sorted(cards_in(at.cells.once) + cards_in(at.cells.twice)) + [GAP] * at.free_cells
        column: cython.int
        for column in range(self.game.shape.columns):
            from_the_top: list[int] = []
            word: Word = at.columns[column]
            while word:
                from_the_top += cards_in(word)
                word = self.game.segments[segment_of(word)].word
            packed += [*reversed(from_the_top), GAP]
        return bytes(packed)


@cython.cfunc
def position_of(position: bytes) -> Position:
    found = cython.declare(Position)
    memcpy(cython.address(found), cython.cast(cython.p_uchar, position), cython.sizeof(Position))
    return found


@cython.cfunc
def as_bytes(at: At) -> bytes:
    return cython.cast(bytes, cython.cast(cython.p_uchar, at)[: cython.sizeof(Position)])


def cards_in(cards: int) -> list[int]:
    return [card for card in range(DECK_SIZE) if cards >> card & 1]
