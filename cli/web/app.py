"""The routes, and what is refused before any work is done."""

import asyncio
import json
import math
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from decimal import Decimal
from functools import partial
from typing import TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from fcq.cli.web import answers, schema
from fcq.cli.web.guard import NOTES_HEADER, SiteGuard
from fcq.cli.web.page import control, players_page, refusal_page
from fcq.cli.web.schema import HintRequest, SolveRequest, VerifyRequest
from fcq.cli.web.terms import MAX_REQUEST_BYTES, Call, Terms, check_time, current_call
from fcq.solver.model.errors import InputError, message_of, worded
from fcq.solver.model.outcome import reading_poll
from fcq.solver.version import VERSION

JSON = "application/json"
MOST_SHOWN = 2000  # characters of a refusal or of the notes, which may quote the request
QUEUE_BACKLOG = 4  # looks at the queue have threads of their own, so that a slow Redis stops no hint
PAGE_HEADERS = {"X-Frame-Options": "DENY", "Cache-Control": "no-cache"}
Asked = TypeVar("Asked", bound=SolveRequest)
Result = TypeVar("Result")


class Threads:
    """A thread for each request in hand. None waits for another, since a long search lets the others run."""

    def __init__(self, most: int) -> None:
        self._pool, self._free = ThreadPoolExecutor(most), most

    async def run(self, request: Request, work: Callable[[], Result]) -> Result:
        if not self._free:
            raise HTTPException(503, "the server is busy; try again in a moment", {"Retry-After": "1"})
        self._free -= 1
        watch = asyncio.create_task(_note_departure(request, current_call.get()))
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, copy_context().run, work)
        finally:
            watch.cancel()
            self._free += 1


async def _note_departure(request: Request, call: Call) -> None:
    try:
        while (await request.receive())["type"] != "http.disconnect":
            pass
    finally:  # or the server is stopping
        call.is_abandoned = True


def _begin(terms: Terms) -> None:
    """A request has its own context, which its thread gets a copy of."""
    current_call.set(Call(time.monotonic() + terms.seconds))
    reading_poll.set(check_time)


def make_app(terms: Terms) -> Starlette:
    solving, looking = Threads(terms.backlog), Threads(QUEUE_BACKLOG)

    def post(
        path: str,
        kind: type[Asked],
        answer: Callable[[Asked, Terms], answers.Answer],
        at_once: Callable[[Asked, Terms], answers.Answer | None] | None = None,
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await _body(request)
            _begin(terms)
            asked = _parsed(body, kind)
            found = at_once(asked, terms) if at_once else None
            text, notes = found or await solving.run(request, partial(answer, asked, terms))
            headers = {NOTES_HEADER: json.dumps("; ".join(notes)[:MOST_SHOWN])} if notes else None
            return Response(text + "\n", headers=headers, media_type=JSON)

        return Route(path, endpoint, methods=["POST"])

    def fixed(path: str, response: Callable[[], Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            return response()

        return Route(path, endpoint)

    async def status(request: Request) -> Response:
        _begin(terms)
        return Response(await looking.run(request, partial(answers.status, terms)) + "\n", media_type=JSON)

    async def report(request: Request) -> Response:
        if not (name := request.query_params.get("job")):
            raise InputError("name a job, as in /report?job=sweep")
        _begin(terms)
        page = await looking.run(request, partial(answers.report, name, terms))
        return HTMLResponse(page, headers=PAGE_HEADERS)

    routes = [
        post("/api/solve", SolveRequest, answers.solve, answers.solve_at_a_glance),
        post("/api/hint", HintRequest, answers.hint),
        post("/api/verify", VerifyRequest, answers.verify),
        Route("/api/jobs", status),
        Route("/report", report),
        fixed("/health", partial(JSONResponse, {"status": "ok", "version": VERSION})),
        fixed("/openapi.json", partial(JSONResponse, schema.description())),
        fixed("/", partial(HTMLResponse, players_page(terms), headers=PAGE_HEADERS)),
    ]
    middleware = [Middleware(SiteGuard, terms)]
    handlers = dict.fromkeys((HTTPException, InputError, ClientDisconnect, MemoryError, Exception), _refusal)
    return Starlette(routes=routes, middleware=middleware, exception_handlers=handlers)


async def _body(request: Request) -> bytearray:
    too_large = HTTPException(413, f"a request may have {MAX_REQUEST_BYTES >> 10} KiB")
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        raise too_large
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_REQUEST_BYTES:
            raise too_large
    return body


def _number(text: str) -> int | float:
    """In JSON, 24.0 and 1e3 are whole numbers. One of over 15 digits may be a deal that was rounded."""
    number = float(text)
    if not math.isfinite(number):
        raise msgspec.ValidationError(f"{text[:40]} is too large")
    is_whole = number.is_integer() and abs(number) >= 1 and Decimal(text) == Decimal(f"{number:.15g}")
    return int(Decimal(text)) if is_whole or re.fullmatch(r"-?0\.0+", text) else number


_DECODER = msgspec.json.Decoder(float_hook=_number)


def _parsed(body: bytearray, kind: type[Asked]) -> Asked:
    try:
        return msgspec.convert(_DECODER.decode(body.decode("utf-8-sig")), kind)
    except msgspec.ValidationError as error:
        raise InputError(f"the request does not fit /openapi.json: {error}") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f'the request must be JSON in UTF-8, such as {{"deal": 24}}: {error}') from None


def _worded(request: Request, message: str) -> str:
    return worded(message, control) if request.headers.get("fcq-words") == "page" else message


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, words, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, InputError | ClientDisconnect):
        status, words, headers = 400, _worded(request, message_of(error)), None
    elif isinstance(error, MemoryError):
        status, words, headers = 503, "the server is out of memory", None
    else:
        status, words, headers = 500, "a fault in fcq; the server's own output has the details", None
    if request.url.path == "/report" and "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(refusal_page(words[:MOST_SHOWN]), status, {**PAGE_HEADERS, **(headers or {})})
    return Response(json.dumps({"error": words[:MOST_SHOWN]}) + "\n", status, headers, JSON)
