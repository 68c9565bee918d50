"""The one way into the kernel: quick searches in turn, then the complete one, then the referee."""

from collections.abc import Callable, Mapping, Sequence

import cython
from cython.cimports.fcq.solver.kernel.budget import Budget, now
from cython.cimports.fcq.solver.kernel.complete import CompleteSearch
from cython.cimports.fcq.solver.kernel.dealer import Dealer
from cython.cimports.fcq.solver.kernel.freecell import FreeCell
from cython.cimports.fcq.solver.kernel.freecell_weights import FreeCellWeights
from cython.cimports.fcq.solver.kernel.game import Game
from cython.cimports.fcq.solver.kernel.quick import QuickSearch
from cython.cimports.fcq.solver.kernel.referee import Referee
from cython.cimports.fcq.solver.kernel.search import Search
from cython.cimports.fcq.solver.kernel.simon import Simon, SimonWeights
from cython.cimports.fcq.solver.kernel.structs import EXHAUSTED, GAVE_UP, WON
from cython.cimports.libc.stdint import uint8_t, uint64_t

from fcq.solver.kernel.budget import LimitReachedError
from fcq.solver.outcome import Outcome
from fcq.solver.rules import Rules
from fcq.solver.settings import Limits

# Skips the named tuple's own constructor, which would cost a twentieth of an easy deal.
new_tuple = tuple.__new__


@cython.cclass
class Engine:
    """Solves packed boards that have been checked. One engine serves one thread.

    `restarts` gives each quick search its weights and its number of states. With no weights for the
    complete search, what the quick ones do not win is undecided.
    """

    budget: Budget
    game: Game
    quick: QuickSearch
    complete: CompleteSearch
    dealer: Dealer
    referee: Referee
    restarts: list[tuple[object, int]]
    complete_weights: object

    def __init__(
        self,
        rules: Rules,
        limits: Limits,
        restarts: Sequence[tuple[Mapping[str, int], int]],
        complete: Mapping[str, int] | None,
        poll: Callable[[], object] | None = None,
    ) -> None:
        self.budget = Budget(limits, poll)
        self.game = Simon(rules) if rules.is_simon else FreeCell(rules)
        self.quick = QuickSearch(self.game, self.budget)
        self.complete = CompleteSearch(self.game, self.budget)
        self.dealer, self.referee = Dealer(rules), Referee(rules)
        weights_from = SimonWeights if rules.is_simon else FreeCellWeights
        self.restarts = [(weights_from(weights, rules.cells), states) for weights, states in restarts]
        self.complete_weights = weights_from(complete, rules.cells) if complete else None

    def solve(self, board: bytes) -> Outcome:
        self.budget.start(now())
        return decide(self, cython.cast(cython.p_uchar, board))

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
            outcomes.append(decide(self, self.dealer.board))
        return outcomes


@cython.cfunc
def decide(engine: Engine, board: cython.pointer[cython.const[uint8_t]]) -> Outcome:
    verdict, limit, moves, error = "solved", None, None, None
    try:
        moves = find_win(engine, board)
        if moves is None:
            verdict = "unsolvable"
        elif not engine.referee.wins(board, cython.cast(cython.p_uchar, moves), len(moves) // 2, cython.NULL):
            verdict, moves, error = "failed", None, "the search found a solution that does not replay"
    except LimitReachedError as reached:
        verdict, limit = "undecided", reached.args[0]
    except MemoryError:
        verdict, limit = "undecided", "memory"
    microseconds: uint64_t = cython.cast(uint64_t, (now() - engine.budget.started) * 1e6 + 1)
    return new_tuple(Outcome, (verdict, limit, engine.budget.states, microseconds / 1e6, moves, error, None))


@cython.cfunc
def find_win(engine: Engine, board: cython.pointer[cython.const[uint8_t]]) -> bytes | None:
    """Packed moves, or None once the complete search has run out of positions."""
    game: Game = engine.game
    game.lay_out(board)
    search: Search = engine.quick
    search.root = game.start
    game.settle(cython.address(search.root))

    ending: cython.int = GAVE_UP
    for weights, states in engine.restarts:
        engine.budget.check()
        game.use_weights(weights)
        ending = engine.quick.run(states)
        if ending != GAVE_UP:
            break
    if ending != WON:
        if engine.complete_weights is None:
            raise LimitReachedError("states")
        search = engine.complete
        search.root = engine.quick.root
        game.use_weights(engine.complete_weights)
        ending = engine.complete.run()
    if ending == EXHAUSTED:
        return None
    if ending == GAVE_UP:
        engine.budget.stop()
    return game.write_down(search.line, search.length)
