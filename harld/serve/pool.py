"""Worker processes under limits. The engine can't be interrupted, so its worker is killed."""

import asyncio
import pickle
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

import psutil

from harld.core.errors import HarldError
from harld.core.processes import engine_environment, python_module
from harld.serve.messages import Refusal, Reply
from harld.serve.options import Options
from harld.serve.protocol import LENGTH, PREPARING, Greeting, Task

_WATCH_EVERY = 0.05
# A worker takes this long to start, so a job that nobody waits for may as well have it to finish.
_GRACE = 0.25


@dataclass
class _Job:
    message: bytes
    reply: asyncio.Future[Reply]
    since: float

    def refuse(self, refusal: Exception) -> None:
        if not self.reply.done():
            self.reply.set_exception(refusal)


class _Worker(asyncio.SubprocessProtocol):
    """One process, which does one job at a time."""

    def __init__(self, on_idle: Callable[["_Worker"], None]) -> None:
        self.job: _Job | None = None
        self.is_preparing = True  # under no limit
        self._prepared_megabytes = 0.0
        self.has_exited = asyncio.Event()
        self._on_idle, self._received = on_idle, bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast(asyncio.SubprocessTransport, transport)
        self._requests = cast(asyncio.WriteTransport, self._process.get_pipe_transport(0))

    def take(self, job: _Job) -> None:
        self.job, job.since = job, time.monotonic()
        if self._requests.is_closing():
            self.stop(busy())
        else:
            self._requests.write(job.message)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        received, job = self._received, self.job
        received += data
        while job and received.startswith(PREPARING):
            del received[: LENGTH.size]
            self.is_preparing, job.since = not self.is_preparing, time.monotonic()
            self._prepared_megabytes += self._resident() * (-1 if self.is_preparing else 1)
        if not job or len(received) < LENGTH.size:
            return
        if len(received) == LENGTH.size + LENGTH.unpack_from(received)[0]:
            self.job, self._received, self.is_preparing = None, bytearray(), False
            self._on_idle(self)
            if not job.reply.done():
                job.reply.set_result(pickle.loads(memoryview(received)[LENGTH.size :]))

    def process_exited(self) -> None:
        self.has_exited.set()
        self.stop(Refusal(500, "The worker stopped before it had an answer."))
        self._process.close()

    def stop(self, why: Refusal) -> None:
        if self.job:
            self.job.refuse(why)
        self.job = None
        if not self.has_exited.is_set():
            with suppress(ProcessLookupError):
                self._process.kill()

    def megabytes(self) -> float:
        """Its memory, without what it keeps for all requests."""
        return self._resident() - max(self._prepared_megabytes, 0)

    def _resident(self) -> float:
        with suppress(psutil.NoSuchProcess):
            return float(psutil.Process(self._process.get_pid()).memory_info().rss / 2**20)
        return 0


class Pool:
    """`options.workers` processes, and a bounded queue for them.

    `greeting` gives the first message for each new worker, which replies once it is ready.
    """

    def __init__(self, options: Options, greeting: Callable[[], Greeting]) -> None:
        self._options, self._greeting = options, greeting
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._waiting: deque[_Job] = deque()
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        try:
            workers = await asyncio.gather(*(self._spawn() for _ in range(self._options.workers)))
        except Refusal as error:
            raise HarldError("The server's workers could not start.") from error
        self._tasks = [asyncio.create_task(self._keep_replacing(worker)) for worker in workers]
        self._tasks.append(asyncio.create_task(self._keep_watch()))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for worker in self._workers:
            worker.stop(busy())
        await asyncio.gather(*(worker.has_exited.wait() for worker in self._workers))

    def run(self, task: Task) -> asyncio.Future[Reply]:
        """A worker's reply. Cancelling it frees the worker, or the place in the queue."""
        job = _job(task)
        if self._idle:
            self._idle.pop().take(job)
        elif len(self._waiting) < self._options.queue:
            self._waiting.append(job)
        else:
            raise busy()
        return job.reply

    def _on_idle(self, worker: _Worker) -> None:
        if self._waiting:
            worker.take(self._waiting.popleft())
        else:
            self._idle.append(worker)

    async def _spawn(self) -> _Worker:
        _, worker = await asyncio.get_running_loop().subprocess_exec(
            lambda: _Worker(self._on_idle),
            *python_module("harld.serve.worker"),
            stderr=None,
            env=engine_environment(),
        )
        self._workers = {worker, *(one for one in self._workers if not one.has_exited.is_set())}
        worker.take(greeting := _job(self._greeting()))
        await greeting.reply
        return worker

    async def _keep_replacing(self, worker: _Worker) -> None:
        while True:
            await worker.has_exited.wait()
            if worker in self._idle:
                self._idle.remove(worker)
            try:
                worker = await self._spawn()
            except (OSError, Refusal):
                await asyncio.sleep(1)

    async def _keep_watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_EVERY)
            now = time.monotonic()
            for worker in self._workers:
                if worker.job and (why := self._fault(worker, worker.job, now)):
                    worker.stop(why)
            for job in self._waiting:
                if now - job.since > 2 * self._options.timeout + 1:
                    job.refuse(busy())
            self._waiting = deque(job for job in self._waiting if not job.reply.done())

    def _fault(self, worker: _Worker, job: _Job, now: float) -> Refusal | None:
        if worker.is_preparing:
            return None
        seconds, options = now - job.since, self._options
        if seconds > options.timeout:
            limit = f"time limit of {options.timeout:g} s"
            return Refusal(504, f"The query timed out: it ran past the {limit}.")
        if seconds > _WATCH_EVERY and worker.megabytes() > options.max_memory:
            limit = f"memory limit of {options.max_memory:,} MB"
            return Refusal(422, f"The query went past the {limit}. Ask for less.")
        return busy() if job.reply.cancelled() and seconds > _GRACE else None


def _job(message: Greeting | Task) -> _Job:
    return _Job(pickle.dumps(message), asyncio.get_running_loop().create_future(), time.monotonic())


def busy() -> Refusal:
    return Refusal(503, "The server is busy. Try again shortly.", {"retry-after": "5"})
