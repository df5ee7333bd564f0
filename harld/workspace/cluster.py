"""Running a stage's pieces on Dask workers that share the workspace's folder."""

import pickle
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, TypeVar

from harld.core.errors import HarldError
from harld.core.parallel import run_each
from harld.workspace.atomic import DRAFT

T = TypeVar("T")
R = TypeVar("R")

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_PIECES_A_THREAD = 2


@dataclass(frozen=True)
class _Cluster:
    client: Any
    folder: Path


_cluster: ContextVar[_Cluster | None] = ContextVar("cluster", default=None)
_one_at_a_time = threading.Lock()


@contextmanager
def connected(address: str | None, folder: Path) -> Iterator[None]:
    """Inside this block, `run_anywhere` uses the scheduler at `address`, if there is one."""
    if address is None:
        yield
        return
    with _connect(address) as client:
        token = _cluster.set(_Cluster(client, folder.resolve()))
        try:
            yield
        finally:
            _cluster.reset(token)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise HarldError("--scheduler needs Dask. Install harld with its cluster extra.") from error
    client = None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except (OSError, ValueError) as error:
        if client:
            client.close()
        remedy = "Start `dask scheduler` and `dask worker`, and check the address."
        raise HarldError(f"No Dask workers answer at {address} ({error}). {remedy}") from error
    return client


def run_anywhere(
    work: Callable[[T], R],
    pieces: Iterable[T],
    jobs: int,
    on: Literal["threads", "processes"] = "threads",
) -> Iterator[R]:
    """`run_each`, on the cluster if there is one. `work` must pickle, and may run twice."""
    cluster = _cluster.get()
    if cluster is None:
        return run_each(work, pieces, jobs, on)
    return _run_on(cluster, work, pieces, is_thread_safe=on == "threads")


def _run_on(
    cluster: _Cluster, work: Callable[[T], R], pieces: Iterable[T], is_thread_safe: bool
) -> Iterator[R]:
    from distributed import KilledWorker

    # The work goes through the shared folder: data scattered to a worker would die with it.
    with tempfile.TemporaryDirectory(prefix=f"{DRAFT}work-", dir=cluster.folder) as scratch:
        path = Path(scratch, "work")
        with path.open("wb") as stream:
            pickle.dump(work, stream, pickle.HIGHEST_PROTOCOL)
        window = _PIECES_A_THREAD * max(sum(cluster.client.nthreads().values()), 1)
        job = path, version("harld"), is_thread_safe
        running: deque[Any] = deque()
        try:
            for piece in pieces:
                # As bytes, a long list is not searched for tasks, item by item.
                running.append(
                    cluster.client.submit(_run_piece, *job, pickle.dumps(piece), pure=False)
                )
                if len(running) > window:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except KilledWorker as error:
            remedy = "Give the workers more memory, and run the build again."
            raise HarldError(f"One piece of work killed several workers. {remedy}") from error


def _run_piece(path: Path, wanted: str, is_thread_safe: bool, piece: bytes) -> Any:
    if version("harld") != wanted:
        raise HarldError(f"A worker has harld {version('harld')}. Install {wanted} there.")
    if not path.exists():
        raise HarldError(f"A worker can't see {path.parent}. Mount --out at the same path there.")
    with _one_at_a_time:
        work = _load(path)
        if not is_thread_safe:
            return work(pickle.loads(piece))
    return work(pickle.loads(piece))


@lru_cache(maxsize=1)
def _load(path: Path) -> Any:
    with path.open("rb") as stream:
        return pickle.load(stream)
