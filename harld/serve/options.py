"""How a server runs."""

import os
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from harld.core.checks import Count, Positive
from harld.core.settings.fields import Section, setting
from harld.sparql.federation.policy import DEFAULT_BABELNET_BUDGET, Federation

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Options(Section):
    """Each is a flag of `harld serve` and a keyword of `run_server`."""

    host: str = setting("127.0.0.1", "The address to listen on.")
    port: Annotated[int, Meta(ge=0, le=65_535)] = setting(8000, "The port; 0 takes a free one.")
    # With only as many as the cores, one would idle while its reply is handed on.
    workers: Annotated[int, Meta(ge=1, le=256)] = setting(
        min(CORES + 1, 8), "Queries that run at once."
    )
    timeout: Annotated[float, Meta(ge=0.1)] = setting(30, "Seconds that a query may run.")
    queue: Count = setting(64, "Queries that may wait for a worker.")
    max_memory: Annotated[int, Meta(ge=128)] = setting(1024, "MB of memory that a worker may use.")
    max_answer: Positive = setting(100, "MB in the largest answer.")
    allow_service: tuple[str, ...] = setting(
        (), "The URL of an endpoint that SERVICE may call. Repeatable."
    )
    babelnet_budget: Count = setting(
        DEFAULT_BABELNET_BUDGET, "Requests a day that may use the key in BABELNET_KEY."
    )
    access_log: bool = setting(False, "Print a line for each request.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.federation()

    def federation(self) -> Federation:
        """Remote calls end before the time limit does, so that SERVICE SILENT can go on."""
        return Federation(self.allow_service, 0.8 * self.timeout, self.babelnet_budget)
