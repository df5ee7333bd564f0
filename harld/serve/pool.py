"""Worker processes under limits. The engine can't be interrupted, so a worker is killed."""

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

import psutil

from harld.serve.live import LiveRelease
from harld.serve.messages import Refusal
from harld.serve.options import Options
from harld.serve.worker import LENGTH

_WATCH_EVERY = 0.05


class Worker:
    def __init__(self, options: Options, live: LiveRelease, is_for_queries: bool) -> None:
        self._options, self._live, self._is_for_queries = options, live, is_for_queries
        self._process: Process | None = None
        self._verdict: Refusal | None = None

    async def start(self) -> None:
        self._verdict = None
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "harld.serve.worker"),
            stdin=PIPE,
            stdout=PIPE,
            limit=2**20,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        await self._exchange((self._options, self._live.folder, self._is_for_queries))

    async def stop(self) -> None:
        if self._process:
            self._kill()
            await self._process.communicate()

    @property
    def is_sound(self) -> bool:
        return bool(self._process and self._process.returncode is None and not self._verdict)

    async def ask(self, job: object) -> Any:
        if not self.is_sound:
            await self.start()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self._options.timeout
        self._timer = loop.call_later(_WATCH_EVERY, self._watch, deadline)
        try:
            return await self._exchange(job)
        finally:
            self._timer.cancel()

    async def _exchange(self, message: object) -> Any:
        process = self._process
        assert process and process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(message))
            (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
            return pickle.loads(await process.stdout.readexactly(length))
        except (asyncio.IncompleteReadError, OSError, RuntimeError) as error:
            raise self._verdict or _cause_of_death(await process.wait()) from error

    def _watch(self, deadline: float) -> None:
        loop, options = asyncio.get_running_loop(), self._options
        if self._is_for_queries and loop.time() >= deadline:
            limit = f"time limit of {options.timeout:g} s"
            self._verdict = Refusal(504, f"The query timed out: it ran past the {limit}.")
        elif self._memory() > options.max_memory * 2**20:
            limit = f"memory limit of {options.max_memory:,} MB"
            self._verdict = Refusal(422, f"The query went past the {limit}. Ask for less.")
        if self._verdict:
            self._kill()
        else:
            self._timer = loop.call_later(_WATCH_EVERY, self._watch, deadline)

    def _memory(self) -> int:
        assert self._process
        with suppress(psutil.NoSuchProcess):
            return int(psutil.Process(self._process.pid).memory_info().rss)
        return 0

    def _kill(self) -> None:
        assert self._process
        with suppress(ProcessLookupError):
            self._process.kill()


def _cause_of_death(status: int) -> Refusal:
    if status == -signal.SIGSEGV:
        return Refusal(400, "The query is over the engine's nesting limit. Shorten its chains.")
    return Refusal(500, "The worker stopped before it had an answer.")


class Pool:
    """Workers, and a bounded queue for them."""

    def __init__(self, workers: list[Worker], queue: int, patience: float) -> None:
        self._workers, self._queue, self._patience = workers, queue, patience
        self._idle: list[Worker] = []
        self._turns = asyncio.Semaphore(0)  # serves in order of arrival, which a Queue does not
        self._waiting = 0
        self._repairs: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        await asyncio.gather(*(worker.start() for worker in self._workers))
        for worker in self._workers:
            self._give_back(worker)

    async def stop(self) -> None:
        for repair in self._repairs:
            repair.cancel()
        await asyncio.gather(*self._repairs, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def run(self, job: object) -> Any:
        """A worker's reply. Cancelling this frees the worker, or the place in the queue."""
        worker = await self._take()
        try:
            reply = await worker.ask(job)
        except BaseException:
            repair = asyncio.create_task(self._replace(worker))
            self._repairs.add(repair)
            repair.add_done_callback(self._repairs.discard)
            raise
        self._give_back(worker)
        return reply

    async def _take(self) -> Worker:
        if not self._turns.locked():
            await self._turns.acquire()
            return self._idle.pop()
        if self._waiting < self._queue:
            self._waiting += 1
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._patience):
                        await self._turns.acquire()
                    return self._idle.pop()
            finally:
                self._waiting -= 1
        raise Refusal(503, "The server is busy. Try again shortly.", {"retry-after": "5"})

    def _give_back(self, worker: Worker) -> None:
        self._idle.append(worker)
        self._turns.release()

    async def _replace(self, worker: Worker) -> None:
        await worker.stop()
        # If it can't start now, the next request tries again.
        with suppress(OSError, Refusal):
            await worker.start()
        self._give_back(worker)
