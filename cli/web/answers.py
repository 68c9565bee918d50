"""The service's answers, from the same code as the commands'."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import msgspec
from starlette.exceptions import HTTPException

from fcq.cli.flags import parse_size
from fcq.cli.looking import open_queue_briefly, take_snapshot
from fcq.cli.reports.output import Output
from fcq.cli.reports.page.rendering import page_report
from fcq.cli.reports.status import status_json
from fcq.cli.terminal.writing import note
from fcq.cli.web.schema import HintRequest, RuleChanges, SolveRequest, VerifyRequest
from fcq.cli.web.terms import Terms, check_client, check_time, seconds_left
from fcq.solver.deals import deal
from fcq.solver.model.errors import InputError
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.rules import NamedRules
from fcq.solver.model.settings import OPTIONS, Limits, Settings
from fcq.solver.play.analysis import analyse, has_auto_play
from fcq.solver.play.hints import Hinter
from fcq.solver.play.verifying import game_so_far, read_moves, replay
from fcq.solver.results.record import Record
from fcq.solver.solving.library import outcome_of
from fcq.solver.text import Asked, Reading
from fcq.solver.text.collections import read_board
from fcq.workers import JobError, Queue

TIME_STEP = 0.05  # in which the time left is counted, so that most requests can share their solvers
GLANCE_STATES = 500
GLANCE_CHARACTERS = 1000
_COSTLY = ("auto_play", *OPTIONS)


class Answer(NamedTuple):
    text: str  # JSON
    notes: Sequence[str]  # how the board was read, which a command says on standard error


def solve(request: SolveRequest, terms: Terms) -> Answer:
    record, notes = _solved(request, terms.caps, terms.seconds)
    return Answer(record.to_json_text(), notes)


def solve_at_a_glance(request: SolveRequest, terms: Terms) -> Answer | None:
    """The same answer, if a moment's search gives it. Most do, in less time than a thread takes to wake."""
    is_plain = request.goal == "any" and not any(getattr(request, name) for name in _COSTLY)
    if not is_plain or len(request.board or "") > GLANCE_CHARACTERS:
        return None
    caps = replace(terms.caps, max_states=min(terms.caps.max_states or GLANCE_STATES, GLANCE_STATES))
    record, notes = _solved(request, caps, terms.seconds)
    return Answer(record.to_json_text(), notes) if (record.outcome.states or 0) < GLANCE_STATES else None


def hint(request: HintRequest, terms: Terms) -> Answer:
    board, notes, _ = _reading(request)
    played = None
    if request.played is not None:
        moves = msgspec.to_builtins(request.played)
        played = game_so_far(board, moves, request.auto_play, check_time)
    limits = _limits(request, terms.caps, terms.seconds)
    hinter = Hinter(limits, check_client, seconds_left(), has_auto_play(request.auto_play, played))
    analysis = analyse(hinter, board, played, every_move=request.all)
    if (number := _number(request)) is not None:
        analysis = analysis._replace(deal=number, numbering=request.numbering)
    return Answer(json.dumps(analysis.to_json()), notes)


def verify(request: VerifyRequest, terms: Terms) -> Answer:
    board, notes, _ = _reading(request)
    moves = read_moves(board, msgspec.to_builtins(request.moves)).moves
    return Answer(json.dumps(replay(board, moves, request.auto_play, check_time).to_json()), notes)


def _solved(request: SolveRequest, caps: Limits, seconds: float) -> tuple[Record, Sequence[str]]:
    board, notes, _ = _reading(request)
    seconds = min(seconds, max(math.ceil(seconds_left() / TIME_STEP), 1) * TIME_STEP)
    options = {name: getattr(request, name) for name in OPTIONS}
    limits = _limits(request, caps, seconds / (1 + options["certify"]))
    if options["certify"]:  # a loss is searched for and then checked, so each has half of the time
        options |= {"certify_seconds": seconds / 2, "certify_memory": limits.max_memory}
    settings = Settings.of(
        rules=board.rules, limits=limits, numbering=request.numbering, goal=request.goal, **options
    )
    outcome, auto_play = outcome_of(board, settings, check_client), bool(request.auto_play)
    return Record(settings, outcome, deal=_number(request), given=board, auto_play=auto_play), notes


def _reading(request: SolveRequest) -> Reading:
    rules, number = _rules(request.game, request.rules), _number(request)
    if request.board is not None and number is None:
        return read_board(request.board, Asked(rules, request.layout))
    if request.board is None and number is not None:
        return Reading(deal(number, rules.rules, request.numbering))
    raise InputError('give either "board", as text, or "deal", as a number')


@lru_cache(maxsize=64)
def _rules(game: str | None, changes: RuleChanges) -> NamedRules:
    return NamedRules.chosen(game=game, **msgspec.structs.asdict(changes))


def _number(request: SolveRequest) -> int | None:
    if not isinstance(request.deal, str):
        return request.deal
    deals = DealRanges.parse(request.deal, request.numbering)
    if deals.total > 1:
        raise InputError(f"a request is for one deal, not {deals.total:,}")
    return deals.at(0)


def _limits(request: SolveRequest, caps: Limits, seconds: float) -> Limits:
    asked = request, request.limits
    states = [each.max_states for each in (request, request.limits, caps) if each.max_states]
    memory = [parse_size(size) if isinstance(size := each.max_memory, str) else size for each in asked]
    return Limits(
        max_states=min(states, default=None),
        max_seconds=min(seconds, *(each.max_seconds or seconds for each in asked)),
        max_memory=min(size for size in (*memory, caps.max_memory) if size is not None),
    )


def status(terms: Terms) -> str:
    with _opened(terms) as queue:
        snapshot = take_snapshot(queue)
        warning = snapshot.warning and snapshot.warning.replace(str(queue.server.address), "the Redis server")
    return json.dumps(status_json(snapshot._replace(warning=warning)))


def report(name: str, terms: Terms) -> str:
    """The job's page, listing the boards that can be read in the time allowed. Its figures count them all."""
    with _opened(terms) as queue:
        job = queue.job(name)
        found = queue.status(job)
        queue.count_grades(found)
        summary = replace(found.summary, subject=job.subject, hardest=queue.hardest(job))
        return "".join(
            page_report(queue.results(job, wait=False), summary, Output("html"), job.settings, _is_late)
        )


def _is_late() -> bool:
    check_client()
    return seconds_left() < 0


@contextmanager
def _opened(terms: Terms) -> Iterator[Queue]:
    """Afresh for each look, so that an idle service holds nothing open."""
    try:
        with open_queue_briefly(terms.redis_url) as queue:
            yield queue
    except JobError as error:
        raise HTTPException(404, str(error)) from None
    except (InputError, OSError) as error:  # its words may hold an address or a path
        note(f"The queue cannot be read: {error}")
        raise HTTPException(503, "the queue cannot be read; the server's own output says why") from None
