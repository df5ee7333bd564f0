"""What a query's SERVICE clauses may do."""

from dataclasses import dataclass

from harld.core.errors import HarldError
from harld.remote.addresses import babelnet_endpoint, checked, is_web_address

DEFAULT_BABELNET_BUDGET = 500


class Refused(HarldError):
    """A query that may not be run, or that can't be answered rightly."""


@dataclass(frozen=True)
class Federation:
    """The endpoints that a query may call, or None for any, and its limits for all calls."""

    allowed: tuple[str, ...] | None = ()
    seconds: float = 30
    babelnet_budget: int | None = DEFAULT_BABELNET_BUDGET  # requests a day, for all queries
    max_requests: int = 100
    max_bytes: int = 32_000_000

    def __post_init__(self) -> None:
        for address in self.allowed or ():
            checked(address)
        if self.allowed:
            babelnet_endpoint()

    def allowed_spelling(self, iri: str) -> str | None:
        """The publisher's own spelling is the one called. Only a final slash may differ."""
        if self.allowed is None:
            return iri if is_web_address(iri) else None
        if iri in self.allowed:
            return iri
        return next((one for one in self.allowed if is_same_endpoint(one, iri)), None)

    def refusal_of(self, endpoint: str) -> Refused:
        allowed = ", ".join(f"<{one}>" for one in self.allowed or ()) or "http and https addresses"
        return Refused(f"SERVICE {endpoint} is not allowed here. Allowed: {allowed}.")


def is_same_endpoint(one: str, other: str) -> bool:
    return one.removesuffix("/") == other.removesuffix("/")
