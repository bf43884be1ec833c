"""The web routes. Every one begins with a viewer's token, and nothing is answered without one."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from refaid import limits
from refaid.engine.entries import Sent
from refaid.engine.position import PUBLIC
from refaid.refusal import Refusal
from refaid.reports.web_pages.html import render_template
from refaid.web.guards import RateLimit, body_of, require_own_origin
from refaid.web.site import Site, Visitor

SECONDS_BETWEEN_LOOKS = 0.2
SECONDS_BETWEEN_BEATS = 5
# A page that hears nothing for this many beats takes the server to be gone.
BEATS_OF_SILENCE = 2.5
_NO_SUCH_ADDRESS = "No game is at this address. Ask the referee for yours, as it may have been changed."
_PRIVATE_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Taps(Struct):
    taps: Annotated[list[str], Meta(max_length=limits.TAPS_IN_A_REQUEST)]


RequestId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9-]{1,40}\Z")]


class PhoneRequest(Taps):
    id: RequestId
    words: str


class Withdrawal(Struct):
    id: RequestId


def app_for(site: Site) -> Starlette:
    routes = _Routes(site)
    app = Starlette(
        routes=[
            Route("/{token}", routes.page),
            Route("/{token}/events", routes.events),
            Route("/{token}/log", routes.whole_log),
            Route("/{token}/sheet", routes.sheet, methods=["POST"]),
            Route("/{token}/requests", routes.request, methods=["POST"]),
            Route("/{token}/withdrawals", routes.withdrawal, methods=["POST"]),
        ],
        exception_handlers={HTTPException: _refused, Refusal: _refused},
    )
    app.router.redirect_slashes = False
    return app


async def _refused(request: Request, error: Exception) -> Response:
    status, words = (error.status_code, error.detail) if isinstance(error, HTTPException) else (409, str(error))
    if status == 404:
        words = _NO_SUCH_ADDRESS
    if request.method == "POST":
        return JSONResponse({"refused": words}, status, _PRIVATE_HEADERS)
    return PlainTextResponse(words, status, _PRIVATE_HEADERS)


@lru_cache(maxsize=limits.SIDES + 2)
def _event(html: str) -> bytes:
    return f"data: {json.dumps(html)}\n\n".encode()


class _Routes:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._taps = RateLimit(limits.TAPS_AT_A_TIME)
        self._requests = RateLimit(limits.REQUESTS_AT_A_TIME)
        self._logs = RateLimit(limits.REQUESTS_AT_A_TIME)

    def _viewer(self, request: Request, at_once: bool = False) -> str:
        self._site.catch_up(at_once)
        viewer = self._site.viewer_at(request.path_params["token"])
        if viewer is None:
            raise HTTPException(404)
        return viewer

    def _acting_side(self, request: Request) -> str:
        side = self._viewer(request, at_once=True)
        require_own_origin(request)
        if side == PUBLIC:
            raise HTTPException(403, "The public page can only watch. Ask the referee for your side's address.")
        return side

    async def page(self, request: Request) -> Response:
        viewer = self._viewer(request)
        return self._page(self._site.replies.screen(viewer), viewer, is_live=True)

    async def whole_log(self, request: Request) -> Response:
        viewer = self._viewer(request)
        self._logs.count(viewer)
        return self._page(self._site.replies.whole_log(viewer), viewer, is_live=False)

    def _page(self, screen: str, viewer: str, is_live: bool) -> Response:
        nonce = secrets.token_urlsafe(12)
        policy = f"default-src 'nonce-{nonce}'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
        if viewer != PUBLIC:
            # Inside another site's page, a player could be tricked into tapping.
            policy += "; frame-ancestors 'none'"
        page = render_template(
            "page.html",
            title=self._site.game.header.setup.title,
            screen=screen,
            nonce=nonce,
            is_live=is_live,
            may_act=is_live and viewer != PUBLIC,
            silence_ms=round(1000 * SECONDS_BETWEEN_BEATS * BEATS_OF_SILENCE),
        )
        return HTMLResponse(page, headers=_PRIVATE_HEADERS | {"Content-Security-Policy": policy})

    async def sheet(self, request: Request) -> Response:
        self._taps.count(self._acting_side(request))
        body = await body_of(request, Taps)
        # The address may have been changed while the body was on its way.
        return JSONResponse(self._site.replies.sheet(self._viewer(request), body.taps), 200, _PRIVATE_HEADERS)

    async def request(self, request: Request) -> Response:
        self._requests.count(self._acting_side(request))
        body = await body_of(request, PhoneRequest)
        self._site.replies.take(Sent(self._viewer(request), body.id), body.taps, body.words)
        return JSONResponse({"taken": True}, 202, _PRIVATE_HEADERS)

    async def withdrawal(self, request: Request) -> Response:
        self._taps.count(self._acting_side(request))
        body = await body_of(request, Withdrawal)
        self._site.inbox.withdraw(Sent(self._viewer(request), body.id))
        return JSONResponse({"taken": True}, 202, _PRIVATE_HEADERS)

    async def events(self, request: Request) -> Response:
        viewer = self._viewer(request)
        if self._site.pages_open_for(viewer) >= limits.OPEN_PAGES:
            raise HTTPException(429, f"This address is open in {limits.OPEN_PAGES} places. Close one.")
        visitor = Visitor(viewer, request.client.host if request.client else "")
        stream = self._stream(visitor, request.path_params["token"])
        return StreamingResponse(stream, media_type="text/event-stream", headers=_PRIVATE_HEADERS)

    async def _stream(self, visitor: Visitor, token: str) -> AsyncIterator[bytes]:
        """Sends only what changed for this viewer, so that not even the time of a secret shows."""
        site = self._site
        last_screen = ""
        sent_at = 0.0
        yield b"retry: 500\n\n"
        with site.visit(visitor):
            while not site.is_closing:
                site.catch_up()
                if site.viewer_at(token) != visitor.viewer:
                    yield b"event: gone\ndata: null\n\n"
                    return
                screen = site.replies.screen(visitor.viewer)
                if screen != last_screen:
                    yield _event(screen)
                    last_screen = screen
                    sent_at = time.monotonic()
                elif time.monotonic() - sent_at > SECONDS_BETWEEN_BEATS:
                    # An empty event is the beat that tells the page it is still connected.
                    yield _event("")
                    sent_at = time.monotonic()
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
