"""Requests for JSON: no redirects, bounded in time and size, and silent about their key."""

import json
import urllib.request
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from time import monotonic, sleep
from typing import Any
from urllib.parse import quote, quote_plus

from harld.core.errors import HarldError

USER_AGENT = f"harld/{version('harld')}"
_QUOTED_CHARACTERS = 200


class RemoteError(HarldError):
    """A server gave no usable answer. `status` is None if it gave none at all."""

    def __init__(self, message: str, status: int | None = None, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed later. With status 200, the answer was cut off."""
        if isinstance(self, KeyRefused | TooLarge):
            return False
        return self.status is None or self.status in (200, 408, 429) or self.status >= 500


class KeyRefused(RemoteError):
    """BabelNet says the same of a bad key and a spent quota, with any status."""


class TooLarge(RemoteError):
    """The answer is longer than the caller will take."""


@dataclass(frozen=True)
class Reply:
    value: Any
    headers: Message
    size: int


class Backoff:
    """Pauses between the tries of a request: each twice the last, or as the server asks."""

    def __init__(self, first_pause: float, retries: int, longest_pause: float) -> None:
        self._pauses = [first_pause * 2**failure for failure in range(retries)]
        self._longest_pause, self._failures = longest_pause, 0

    def wait_after(self, error: RemoteError) -> None:
        """Sleep until another try is due. Raises the error if no further try can help."""
        if self._failures == len(self._pauses) or not error.may_pass:
            raise error
        pause = max(self._pauses[self._failures], error.retry_after)
        if pause > self._longest_pause:
            raise error
        self._failures += 1
        sleep(pause)

    def reset(self) -> None:
        """Start again from the shortest pause, since the server has answered."""
        self._failures = 0


def retry_after(headers: Message) -> int:
    """The seconds that a server asks its client to wait, or 0."""
    wait = headers.get("Retry-After", "")
    return int(wait) if wait.isdecimal() else 0


def fetch(request: urllib.request.Request, seconds: float, max_bytes: int, key: str = "") -> Reply:
    """The JSON that a server answers. An error's message says what the server did."""
    deadline = monotonic() + seconds
    try:
        with _opener(request.type).open(request, timeout=seconds) as response:
            body = _read(response, deadline, max_bytes)
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        if isinstance(reason, TimeoutError):
            raise RemoteError(f"gave no answer within {seconds:.3g} s") from None
        raise RemoteError(f"gave no answer ({_quoted(str(reason), key)})") from None
    status, headers, text = response.status, response.headers, body.decode(errors="replace")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    message = str(value.get("message", "")) if isinstance(value, dict) else ""
    if any(word in message.lower() for word in ("key", "quota", "daily")):
        raise KeyRefused(f"answered: {_quoted(message, key)}", status)
    if 300 <= status < 400:
        target = _quoted(headers.get("Location", ""), key)
        raise RemoteError(f"redirects to {target}, and redirects are not followed", status)
    if status != 200:
        problem = f"answered HTTP {status}: {_quoted(text, key)}"
        raise RemoteError(problem, status, retry_after(headers))
    if value is None:
        raise RemoteError(f"answered with cut-off or no JSON: {_quoted(text, key)}", status)
    return Reply(value, headers, len(body))


def _opener(scheme: str) -> urllib.request.OpenerDirector:
    """Unlike urllib's own, it follows no redirect and opens no file."""
    opener = urllib.request.OpenerDirector()
    opener.addheaders = [("User-Agent", USER_AGENT)]
    opener.add_handler(urllib.request.ProxyHandler())
    secure = scheme == "https"
    opener.add_handler(urllib.request.HTTPSHandler() if secure else urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.UnknownHandler())
    return opener


def _read(response: HTTPResponse, deadline: float, max_bytes: int) -> bytearray:
    body = bytearray()
    while chunk := response.read1(1 << 16):
        body += chunk
        if len(body) > max_bytes:
            raise TooLarge("sent too long an answer", response.status)
        if monotonic() > deadline:
            raise TimeoutError
    return body


def _quoted(text: str, key: str) -> str:
    return " ".join(_without(key, text).split())[:_QUOTED_CHARACTERS]


def _without(key: str, text: str) -> str:
    """Servers and proxies echo requests in their error pages."""
    for spelling in (key, quote(key), quote_plus(key), quote_plus(key, "/")) if key else ():
        text = text.replace(spelling, "[key]")
    return text
