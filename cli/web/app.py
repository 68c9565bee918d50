"""The routes, and what is refused before any work is done."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from fcq.cli.web import answers, jobs, openapi
from fcq.cli.web.guard import SiteGuard
from fcq.cli.web.page import players_page
from fcq.cli.web.policy import BODY_SECONDS, MAX_REQUEST_BYTES, Policy
from fcq.cli.web.schema import HintRequest, SolveRequest, VerifyRequest
from fcq.solver.model.errors import InputError
from fcq.solver.version import VERSION

JSON = "application/json"
NOTES_HEADER = "Fcq-Notes"
MOST_SHOWN = 2000  # characters of a refusal or of the notes, which may quote the request
QUEUE_BACKLOG = 4  # looks at the queue have threads of their own, so that a slow Redis stops no hint
PAGE_HEADERS = {"X-Frame-Options": "DENY", "Cache-Control": "no-cache"}
Asked = TypeVar("Asked", bound=SolveRequest)
Result = TypeVar("Result")


class Threads:
    """A thread for each request in hand. None waits for another, since a long search lets the others run."""

    def __init__(self, most: int) -> None:
        self._pool, self._free = ThreadPoolExecutor(most), most

    async def run(self, work: Callable[[], Result]) -> Result:
        if not self._free:
            raise HTTPException(503, "the server is busy; try again in a moment", {"Retry-After": "1"})
        self._free -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._free += 1


def make_app(policy: Policy) -> Starlette:
    solving, looking = Threads(policy.backlog), Threads(QUEUE_BACKLOG)

    def post(
        path: str,
        kind: type[Asked],
        answer: Callable[[Asked, Policy], answers.Answer],
        at_once: Callable[[Asked, Policy], answers.Answer | None] | None = None,
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            asked = _parsed(await _body(request), kind)
            found = at_once(asked, policy) if at_once else None
            text, notes = found or await solving.run(partial(answer, asked, policy))
            headers = {NOTES_HEADER: json.dumps("; ".join(notes)[:MOST_SHOWN])} if notes else None
            return Response(text + "\n", headers=headers, media_type=JSON)

        return Route(path, endpoint, methods=["POST"])

    def fixed(path: str, response: Callable[[], Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            return response()

        return Route(path, endpoint)

    async def status(request: Request) -> Response:
        return Response(await looking.run(partial(jobs.status, policy)) + "\n", media_type=JSON)

    async def report(request: Request) -> Response:
        if not (name := request.query_params.get("job")):
            raise InputError("name a job, as in /report?job=sweep")
        return HTMLResponse(await looking.run(partial(jobs.report, name, policy)), headers=PAGE_HEADERS)

    routes = [
        post("/api/solve", SolveRequest, answers.solve, answers.solve_at_a_glance),
        post("/api/hint", HintRequest, answers.hint),
        post("/api/verify", VerifyRequest, answers.verify),
        Route("/api/jobs", status),
        Route("/report", report),
        fixed("/health", partial(JSONResponse, {"status": "ok", "version": VERSION})),
        fixed("/openapi.json", partial(JSONResponse, openapi.description())),
        fixed("/", partial(HTMLResponse, players_page(policy), headers=PAGE_HEADERS)),
    ]
    middleware = [Middleware(SiteGuard, policy)]
    if policy.origins:
        middleware.append(
            Middleware(
                CORSMiddleware, policy.origins, allow_methods=["GET", "POST"], expose_headers=[NOTES_HEADER]
            )
        )
    handlers = dict.fromkeys((HTTPException, InputError, ClientDisconnect, MemoryError, Exception), _refusal)
    return Starlette(routes=routes, middleware=middleware, exception_handlers=handlers)


async def _body(request: Request) -> bytearray:
    too_large = HTTPException(413, f"a request may have {MAX_REQUEST_BYTES >> 10} KiB")
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > MAX_REQUEST_BYTES:
                    raise too_large
    except TimeoutError:
        raise HTTPException(408, f"the request did not arrive within {BODY_SECONDS} seconds") from None
    return body


def _parsed(body: bytearray, kind: type[Asked]) -> Asked:
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=kind)
    except msgspec.ValidationError as error:
        raise InputError(f"the request does not fit /openapi.json: {error}") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f'the request must be JSON in UTF-8, such as {{"deal": 24}}: {error}') from None


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, words, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, InputError | ClientDisconnect):
        status, words, headers = 400, str(error), None
    elif isinstance(error, MemoryError):
        status, words, headers = 503, "the server is out of memory", None
    else:
        status, words, headers = 500, "a fault in fcq; the server's own output has the details", None
    return Response(json.dumps({"error": words[:MOST_SHOWN]}) + "\n", status, headers, JSON)
