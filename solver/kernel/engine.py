"""The one way into the kernel: quick searches, then complete ones, then shortening, then the referee."""

from collections.abc import Callable
from contextlib import suppress

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, now
from cython.cimports.fcq.solver.kernel.core.structs import EXHAUSTED, WON
from cython.cimports.fcq.solver.kernel.dealer import Dealer
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell
from cython.cimports.fcq.solver.kernel.games.freecell.weights import FreeCellWeights
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.simon import Simon, SimonWeights
from cython.cimports.fcq.solver.kernel.referee import Referee
from cython.cimports.fcq.solver.kernel.search.prover import Prover
from cython.cimports.fcq.solver.kernel.search.quick import QuickSearch
from cython.cimports.fcq.solver.kernel.shorten.shortener import Shortener
from cython.cimports.libc.stdint import uint8_t, uint64_t

from fcq.solver.kernel.core.budget import NO_LIMIT, LimitReachedError
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Goal, Limits
from fcq.solver.weights.plans import Plan

# Skips the named tuple's own constructor, which would cost a twentieth of an easy deal.
new_tuple = tuple.__new__
LATER_FIELDS = (None,) * (len(Outcome._fields) - Outcome._fields.index("error") - 1)


@cython.cclass
class Engine:
    """Solves packed boards that have been checked. One engine serves one thread."""

    budget: Budget
    game: Game
    quick: QuickSearch
    prover: Prover | None
    shortener: Shortener | None
    proves_length: cython.bint
    dealer: Dealer
    referee: Referee
    restarts: list[tuple[object, int, int]]

    def __init__(
        self,
        rules: Rules,
        limits: Limits,
        plan: Plan,
        goal: Goal = "any",
        poll: Callable[[], object] | None = None,
    ) -> None:
        self.budget = Budget(limits, poll)
        self.game = Simon(rules) if rules.is_simon else FreeCell(rules)
        self.quick = QuickSearch(self.game, self.budget)
        if goal != "any":
            self.shortener = Shortener(rules, plan.short or {}, plan.width, self.budget)
        self.proves_length = goal == "optimal"
        self.dealer, self.referee = Dealer(rules), Referee(rules)
        weights_from = SimonWeights if rules.is_simon else FreeCellWeights
        self.restarts = []
        made: dict[int, object] = {}
        for turn, (weights, patience) in enumerate(plan.restarts):
            luck = turn if id(weights) in made else 0  # or the search would repeat itself
            made[id(weights)] = made.get(id(weights)) or weights_from(weights, rules.cells)
            self.restarts.append((made[id(weights)], patience, luck))
        if plan.complete:
            self.prover = Prover(
                self.game, rules, plan, weights_from(plan.complete, rules.cells), self.budget
            )

    def limit(self, max_states: int | None, max_seconds: float | None) -> None:
        """Change the limits for the boards to come."""
        self.budget.max_states = NO_LIMIT if max_states is None else min(max_states, NO_LIMIT)
        self.budget.max_seconds = max_seconds or NO_LIMIT

    def solve(self, board: bytes, win: bytes | None = None) -> Outcome:
        """`win` is a known solution, for an engine that need only shorten it."""
        self.budget.start(now())
        return decide(self, cython.cast(cython.p_uchar, board), win)

    def solve_microsoft(self, start: uint64_t, stop: uint64_t, pause_after: cython.double) -> list[Outcome]:
        """Solve deals in order until `stop`, or until so many seconds have passed."""
        outcomes: list[Outcome] = []
        pause_at: cython.double = now() + pause_after
        number: uint64_t
        for number in range(start, stop):
            self.budget.start(now())
            if outcomes and self.budget.started >= pause_at:
                break
            self.dealer.deal(number)
            outcomes.append(decide(self, self.dealer.board, None))
        return outcomes


@cython.cfunc
def decide(engine: Engine, board: cython.pointer[cython.const[uint8_t]], moves: bytes | None) -> Outcome:
    verdict, limit, error = "solved", None, None
    try:
        if moves is None:
            moves = find_win(engine, board)
        if moves is None:
            verdict = "unsolvable"
    except LimitReachedError as reached:
        verdict, limit = "undecided", reached.args[0]
    except MemoryError:
        verdict, limit = "undecided", "memory"
    if engine.shortener is not None and verdict != "unsolvable":
        moves = shorten(engine.shortener, board, moves, engine.proves_length)
    if moves is not None and not engine.referee.wins(
        board, cython.cast(cython.p_uchar, moves), len(moves) // 2, cython.NULL
    ):
        verdict, moves, error = "failed", None, "the search found a solution that does not replay"
    microseconds: uint64_t = cython.cast(uint64_t, (now() - engine.budget.started) * 1e6 + 1)
    fields = verdict, limit, engine.budget.states, microseconds / 1e6, moves, error
    outcome: Outcome = new_tuple(Outcome, fields + LATER_FIELDS)
    if engine.shortener is not None and engine.proves_length:
        return outcome.with_lower_bound(engine.shortener.lower_bound if moves is not None or limit else None)
    return outcome


@cython.cfunc
def find_win(engine: Engine, board: cython.pointer[cython.const[uint8_t]]) -> bytes | None:
    """Packed moves, or None once a complete search has run out of positions."""
    game: Game = engine.game
    game.lay_out(board)
    engine.quick.root = game.start
    game.settle(cython.address(engine.quick.root))
    for weights, patience, luck in engine.restarts:
        game.luck = luck
        game.use_weights(weights)
        ending: cython.int = engine.quick.run(patience)
        if ending == WON:
            return game.write_down(engine.quick.line, engine.quick.length)
        if ending == EXHAUSTED and not game.is_hasty:
            break
        engine.budget.check()

    if engine.prover is None:
        raise LimitReachedError("states")
    return engine.prover.decide(board)


@cython.cfunc
def shorten(
    shortener: Shortener, board: cython.pointer[cython.const[uint8_t]], win: bytes | None, proves: cython.bint
) -> bytes | None:
    """The shortest win that the limits allow. With none to start from, this only finds the lower bound."""
    shortener.begin(board)
    if win is None:
        return None
    with suppress(LimitReachedError, MemoryError):
        shortener.shorten(win)
        if proves:
            shortener.prove()
    shortener.finish()
    return shortener.best
