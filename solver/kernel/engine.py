"""The one way into the kernel: the quick search, then the schedule's, then shortening, then the referee."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, now
from cython.cimports.fcq.solver.kernel.core.position import MAX_CELLS, MAX_COLUMNS
from cython.cimports.fcq.solver.kernel.dealer import Dealer
from cython.cimports.fcq.solver.kernel.games.game import Game, Policy
from cython.cimports.fcq.solver.kernel.referee import Referee
from cython.cimports.fcq.solver.kernel.search.quick import QuickSearch
from cython.cimports.libc.stdint import uint64_t, uint8_t

from fcq.solver.kernel.core.budget import NO_LIMIT, LimitReachedError
from fcq.solver.kernel.families import Classes, classes_for
from fcq.solver.model import rules as model_rules
from fcq.solver.model.outcome import Batch, Outcome, Progress, Proof, Verdict, takes_back
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Goal, Limits
from fcq.solver.weights.plans import Plan

if (model_rules.MAX_COLUMNS, model_rules.MAX_CELLS) != (MAX_COLUMNS, MAX_CELLS):
    raise ImportError("the kernel was built for other limits on columns and cells")

# An easy win skips the named tuple's own constructor, which would cost a twentieth of it.
new_tuple = tuple.__new__
AFTER_THE_MOVES = (None,) * (len(Outcome._fields) - Outcome._fields.index("packed_moves") - 1)
TRIMMING_WIDTH = 128  # of the beam that shortens a long win unasked


@cython.cclass
class Engine:
    """Solves packed boards that have been checked. One engine serves one thread.

    Most boards need only the quick search, so the other parts are imported and made when first needed.

    Where cards may be taken back, the game without that rule is searched first. Its wins hold, they are
    cheaper to find, and a player would rather have one.
    """

    one_way: Classes  # of the game without taking back
    classes: Classes
    plan: Plan
    budget: Budget
    game: Game | None  # of the quick search, if there is one
    quick: QuickSearch
    quick_states: uint64_t
    schedules: dict[Classes, Any]
    shorteners: dict[Classes, Any]
    shortens: cython.bint
    proves_length: cython.bint
    dealer: Dealer
    referee: Referee

    def __init__(
        self,
        rules: Rules,
        limits: Limits,
        plan: Plan,
        goal: Goal = "any",
        poll: Callable[[], object] | None = None,
    ) -> None:
        self.classes, self.plan, self.budget = classes_for(rules), plan, Budget(limits, poll)
        self.one_way = classes_for(rules.one_way()) if rules.take_back else self.classes
        self.game = self.one_way.likely_game(Policy(plan.policy), plan)
        if self.game is not None:
            self.quick = QuickSearch(self.game, self.budget)
        self.quick_states = plan.quick_states
        self.dealer, self.referee = Dealer(rules), Referee(rules)
        self.shortens, self.proves_length = goal != "any", goal == "optimal"
        self.schedules, self.shorteners = {}, {}

    def limit(self, max_states: int | None, max_seconds: float | None) -> None:
        """Change the limits for the boards to come."""
        self.budget.max_states = NO_LIMIT if max_states is None else min(max_states, NO_LIMIT)
        self.budget.max_seconds = max_seconds or NO_LIMIT

    def solve(self, board: bytes, win: bytes | None = None) -> Outcome:
        """`win` is a known solution, for an engine that need only shorten it."""
        self.budget.start(now())
        return decide(self, cython.cast(cython.p_uchar, board), len(board), win)

    def solve_numbered(self, numbers: Iterable[int], is_random: cython.bint, batch: Batch) -> None:
        """Deal and solve in order, until the batch is due to end."""
        outcomes: list[Outcome] = batch.outcomes
        began: cython.double = now()
        number: uint64_t
        for number in numbers:
            self.budget.start(now())
            if outcomes and self.budget.started - began >= cython.cast(cython.double, batch.seconds):
                break
            if is_random:
                self.dealer.deal_at_random(number)
            else:
                self.dealer.deal(number)
            outcomes.append(decide(self, self.dealer.board, self.dealer.board_size, None))

    def progress(self) -> Progress | None:
        """For `poll` to ask. None unless it was this engine that called."""
        budget: Budget = self.budget
        if not budget.is_polling:
            return None
        return Progress(now() - budget.started, budget.states_so_far, budget.bytes_so_far(), budget.phase)


@cython.cfunc
def decide(engine: Engine, board: cython.pointer[uint8_t], size: cython.int, moves: bytes | None) -> Outcome:
    verdict: Verdict = "solved"
    limit, error, bound, proof = None, None, None, None
    try:
        if moves is None and engine.game is not None:
            engine.game.set_up(board)
            moves = engine.quick.run(engine.quick_states)
        if moves is None:
            answer = search_at_length(engine, board[:size])
            if isinstance(answer, bytes):
                moves = answer
            else:
                verdict, proof = "unsolvable", answer
    except LimitReachedError as reached:
        verdict, limit = "undecided", reached.args[0]
    except MemoryError:
        verdict, limit = "undecided", "memory"
    if engine.shortens and verdict != "unsolvable":
        moves, bound = shorten(engine, board[:size], moves)
    if moves is not None and not engine.referee.wins(
        board, cython.cast(cython.p_uchar, moves), len(moves) // 2, cython.NULL
    ):
        verdict, moves, bound, error = (
            "failed",
            None,
            None,
            "the search found a solution that does not replay",
        )
    microseconds: uint64_t = cython.cast(uint64_t, (now() - engine.budget.started) * 1e6 + 1)
    states, seconds = engine.budget.states, microseconds / 1e6
    if verdict == "solved":
        outcome: Outcome = new_tuple(Outcome, (verdict, limit, states, seconds, moves) + AFTER_THE_MOVES)  # noqa: RUF005
    else:
        outcome = Outcome(verdict, limit, states, seconds, packed_moves=moves, error=error, proof=proof)
    return outcome.with_lower_bound(bound) if engine.proves_length else outcome


@cython.cfunc
def search_at_length(engine: Engine, board: bytes) -> bytes | Proof:
    if engine.one_way is not engine.classes:
        with suppress(LimitReachedError):  # if the limit was memory, the next search has a chance
            answer = follow_schedule(engine, engine.one_way, board)
            if isinstance(answer, bytes):
                return answer
    return follow_schedule(engine, engine.classes, board)


@cython.cfunc
def follow_schedule(engine: Engine, classes: Classes, board: bytes) -> bytes | Proof:
    """Packed moves that a person could follow, as far as the limits allow; or the proof of a loss."""
    if classes not in engine.schedules:
        engine.schedules[classes] = classes.schedule(engine.plan, engine.budget)
    answer: bytes | Proof = engine.schedules[classes].decide(board)
    if isinstance(answer, bytes) and len(answer) // 2 > engine.plan.long_win * classes.rules.decks:
        trimmer = classes.shortener(engine.plan._replace(width=TRIMMING_WIDTH), engine.budget)
        answer = trimmer.run(board, answer, False)[0]
    return answer


@cython.cfunc
def shorten(engine: Engine, board: bytes, win: bytes | None) -> tuple[bytes | None, int]:
    """A win that takes no card back stays so, unless it must be a shortest."""
    stays_one_way = win is not None and not engine.proves_length and not takes_back(win)
    classes = engine.one_way if stays_one_way else engine.classes
    if classes not in engine.shorteners:
        engine.shorteners[classes] = classes.shortener(engine.plan, engine.budget)
    shortened: tuple[bytes | None, int] = engine.shorteners[classes].run(board, win, engine.proves_length)
    return shortened
