"""Running independent pieces of a stage on all cores."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar

import joblib

T = TypeVar("T")
R = TypeVar("R")

# A worker process holds a gigabyte or so, which the stages that follow need.
_IDLE_SECONDS = 10
_MOST_JOBS_A_CORE = 4


def cores(jobs: int) -> int:
    """`jobs=0` means all. Far more workers than cores would only run out of memory or threads."""
    return min(jobs or int(joblib.cpu_count()), _MOST_JOBS_A_CORE * int(joblib.cpu_count()))


def run_each(
    work: Callable[[T], R],
    pieces: Iterable[T],
    jobs: int,
    on: Literal["threads", "processes"] = "threads",
) -> Iterator[R]:
    """`map`, in order, taking pieces only as workers come free."""
    parallel = joblib.Parallel(
        cores(jobs),
        prefer=on,
        return_as="generator",
        batch_size=1,
        idle_worker_timeout=_IDLE_SECONDS,
    )
    yield from parallel(joblib.delayed(work)(piece) for piece in pieces)


def spans(length: int, size: int) -> list[tuple[int, int]]:
    """`range(length)` cut into (start, stop) pieces. The cuts never depend on the core count."""
    return [(start, min(start + size, length)) for start in range(0, length, size)]
