"""Keeping other sites' pages out. The service has no password, and a browser can reach loopback."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from fcq.cli.web.policy import Policy

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class SiteGuard:
    """Refuses a foreign Host, as from a name that was rebound to this machine, and a foreign Origin."""

    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy = app, policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = self._objection(Headers(scope=scope), scope["server"][0])
        await (JSONResponse({"error": objection}, 403) if objection else self._app)(scope, receive, send)

    def _objection(self, headers: Headers, address: str) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if _name_in(host) not in (*LOOPBACK, address, *self._policy.hosts):
            return "this server does not answer to that Host; `fcq serve --allow-host NAME` adds one"
        if origin not in (None, f"http://{host}", f"https://{host}", *self._policy.origins):
            return "pages of that Origin may not call this server; `fcq serve --allow-origin URL` lets them"
        return None


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
