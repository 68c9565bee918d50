"""Keeping other sites' pages out. The service has no password, and a browser can reach loopback."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from fcq.cli.web.terms import Terms
from fcq.solver.model.errors import InputError

LOOPBACK = ("localhost", "127.0.0.1", "::1")
NOTES_HEADER = "Fcq-Notes"
# All that an allowed origin may call. None of them tells of a job.
OPEN_PATHS = ("/api/solve", "/api/hint", "/api/verify", "/health", "/openapi.json")
_USUAL_PORTS = {"http": 80, "https": 443}


class SiteGuard:
    """Refuses a foreign Host, as from a name that was rebound to this machine, and a foreign Origin."""

    def __init__(self, app: ASGIApp, terms: Terms) -> None:
        self._app, self._terms = app, terms
        exposed = [NOTES_HEADER, "Retry-After"]
        shared = CORSMiddleware(app, terms.origins, allow_methods=["GET", "POST"], expose_headers=exposed)
        self._open_app = shared if terms.origins else app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_open = scope["path"] in OPEN_PATHS
        objection = self._objection(Headers(scope=scope), scope["server"][0], is_open)
        app = self._open_app if is_open else self._app
        await (JSONResponse({"error": objection}, 403) if objection else app)(scope, receive, send)

    def _objection(self, headers: Headers, address: str, is_open: bool) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if _name_in(f"//{host}") not in (*LOOPBACK, address, *self._terms.hosts):
            return "this server does not answer to that Host; `fcq serve --allow-host NAME` adds one"
        is_foreign = origin not in (None, f"http://{host}", f"https://{host}")
        if is_open and is_foreign and origin not in self._terms.origins:
            return "pages of that Origin may not call this server; `fcq serve --allow-origin URL` lets them"
        # A script or an image comes with no Origin, and whether it loads would tell which jobs there are.
        site, use = headers.get("sec-fetch-site", ""), headers.get("sec-fetch-dest")
        if not is_open and (is_foreign or (site.endswith("-site") and use != "document")):
            return "another site's pages may only solve, hint and verify"
        return None


def host_name(text: str) -> str:
    """The bare name that a Host is compared with. Raises InputError."""
    if name := _name_in(text if "//" in text else f"//{text}") or _name_in(f"//[{text}]"):
        return name
    raise InputError(f"{text!r} is not one host's name, such as cards.example")


def origin_of(text: str) -> str:
    """As a browser sends it: with no path, and no port if that is the usual one. Raises InputError."""
    if not (name := _name_in(text)) or (scheme := urlsplit(text.strip()).scheme) in ("", "file"):
        raise InputError(f"{text!r} is not one site; an origin has a scheme, as in https://cards.example")
    port = urlsplit(text.strip()).port
    place = f"[{name}]" if ":" in name else name
    return f"{scheme}://{place}" + ("" if port in (None, _USUAL_PORTS.get(scheme)) else f":{port}")


def _name_in(url: str) -> str | None:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        name, _ = parts.hostname or "", parts.port  # which raises if it is no port
        with suppress(ValueError):
            return str(ip_address(name))
        name = name.encode("idna").decode()
        return name if re.fullmatch(r"[a-z0-9_][a-z0-9_.-]*", name) else None
    return None
