"""How a server runs."""

import os
from dataclasses import dataclass

from harld.sparql.federation.policy import DEFAULT_BABELNET_BUDGET, Federation

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Options:
    """The flags of `harld serve`."""

    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = min(CORES + 1, 8)  # a core would else idle while a reply is handed on
    timeout: float = 30
    queue: int = 64
    max_memory: int = 1024
    max_answer: int = 100
    allow_service: tuple[str, ...] = ()
    babelnet_budget: int = DEFAULT_BABELNET_BUDGET
    access_log: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "allow_service", tuple(self.allow_service))
        self.federation()

    def federation(self) -> Federation:
        """Remote calls end before the time limit does, so that SERVICE SILENT can go on."""
        return Federation(self.allow_service, 0.8 * self.timeout, self.babelnet_budget)
