"""What a phone's request must pass before it is looked at: where it comes from, its size, and how often."""

import asyncio
import time
from collections import defaultdict, deque
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from refaid import limits

T = TypeVar("T")
SECONDS_TO_SEND = 5


def require_own_origin(request: Request) -> None:
    """A browser says which site a request comes from, and lets no other site send JSON without asking first."""
    own = f"{request.url.scheme}://{request.headers.get('host', '')}"
    is_own = request.headers.get("origin", own) == own
    if not is_own or request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise HTTPException(403, "Requests are taken only from refaid's own page.")
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "A request must be JSON.")


async def body_of(request: Request, shape: type[T]) -> T:
    body = b""
    try:
        async with asyncio.timeout(SECONDS_TO_SEND):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    raise HTTPException(413, f"That request is over the limit of {limits.REQUEST_BYTES:,} bytes.")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "That request did not arrive whole.") from None
    try:
        return msgspec.json.decode(body, type=shape)
    except (ValueError, RecursionError):
        raise HTTPException(400, "That request cannot be read. Reload the page and try again.") from None


class RateLimit:
    """Each viewer has his own allowance, so that one side can neither block another nor learn how busy it is."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._times: dict[str, deque[float]] = defaultdict(deque)

    def count(self, viewer: str) -> None:
        times, now = self._times[viewer], time.monotonic()
        while times and now - times[0] > limits.RATE_SECONDS:
            times.popleft()
        if len(times) >= self._most:
            raise HTTPException(429, "That is too many at once. Wait a few seconds.")
        times.append(now)
