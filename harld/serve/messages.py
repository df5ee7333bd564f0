"""What a view gets and gives."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import parse_qs, quote

from harld.core.errors import DamageError
from harld.workspace.integrity import Part

HEALTH = "health"
FORM = "application/x-www-form-urlencoded"
_MAX_PARAMETERS = 1000


class Refusal(Exception):
    """A request that gets an error status, and a sentence that says why."""

    def __init__(self, status: int, reason: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(status, reason, headers)
        self.status, self.reason, self.headers = status, reason, headers or {}

    def reply(self) -> "Reply":
        text = f"{self.reason}\n".encode(errors="replace")
        return Reply(text, "text/plain", self.status, dict(self.headers))


def refusal_of(damage: DamageError) -> Refusal:
    """It names the file within the workspace, since the server's own folders are private."""
    name = Path(damage.path).as_posix().rpartition("/releases/")[2]
    return Refusal(503, f"releases/{name}: {damage.problem}", {"cache-control": "no-store"})


@dataclass
class Request:
    method: str
    path: str  # decoded, and relative to the base URI
    query_string: bytes
    headers: dict[str, str]  # by lower-case name
    body: bytes = b""

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def text(self) -> str:
        """The body."""
        try:
            return self.body.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise Refusal(400, "The request's body must be UTF-8.") from error

    @cached_property
    def parameters(self) -> dict[str, list[str]]:
        """Those of the address and of a posted form."""
        encoded = self.query_string + (b"&" + self.body if self.media_type == FORM else b"")
        try:
            return parse_qs(encoded.decode(), True, errors="strict", max_num_fields=_MAX_PARAMETERS)
        except ValueError as error:
            reason = f"Parameters must be UTF-8, and at most {_MAX_PARAMETERS:,}."
            raise Refusal(400, reason) from error

    def get(self, name: str) -> str:
        """A parameter's first value, or the empty string."""
        return self.parameters.get(name, [""])[0]


@dataclass
class Reply:
    """`content` may be a file, which the front process then streams."""

    content: bytes | Path
    media_type: str
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Route:
    """`view(site, request, **groups)` answers the paths that `pattern` matches whole.

    A `limited` route also takes POST. Whenever it has parameters or a body, it runs among the
    queries, under their limits of time and memory. `menu` puts it in every page's header. The
    view is not called while the part of the release that it `reads` is damaged.
    """

    pattern: str
    view: Callable[..., Reply]
    limited: bool = False
    menu: str | None = None
    reads: Part | None = "index"


def json_reply(value: object, media_type: str = "application/json") -> Reply:
    return Reply(json.dumps(value, ensure_ascii=False).encode(), media_type)


def as_uri(iri: str) -> str:
    """An IRI in the ASCII that a header needs."""
    return quote(iri, safe="/:?#[]@!$&'()*+,;=%")
