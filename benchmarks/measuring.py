"""Timing work in a process of its own, and reporting what was measured."""

import os
import re
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import get_context
from pathlib import Path

import psutil

HARLD = [sys.executable, "-m", "harld"]


@dataclass
class Runs:
    """Seconds of each repeat, the process's peak memory, and what the work returned."""

    wall: list = field(default_factory=list)
    cpu: list = field(default_factory=list)
    peak_mb: float = 0
    answer: object = None


def in_turns(repeats, *timers):
    """The runs of each timer. They take turns, since a machine's speed drifts."""
    totals = [Runs() for _ in timers]
    for _ in range(repeats):
        for total, timer in zip(totals, timers, strict=True):
            runs = timer()
            total.wall += runs.wall
            total.cpu += runs.cpu
            total.peak_mb, total.answer = max(total.peak_mb, runs.peak_mb), runs.answer
    return totals


def time_function(repeats, prepare, *arguments):
    """Time the function that `prepare(*arguments)` returns. Preparing is not timed."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_time_function, repeats, prepare, arguments).result()


def _time_function(repeats, prepare, arguments):
    work, runs = prepare(*arguments), Runs()
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        runs.answer = work()
        runs.wall.append(time.perf_counter() - wall)
        runs.cpu.append(time.process_time() - cpu)
    # getrusage would report the parent's peak, if that was higher.
    runs.peak_mb = (
        int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    )
    return runs


def time_commands(repeats, commands):
    """Time the commands that `commands()` gives for each repeat, run one after another."""
    runs = Runs()
    for _ in range(repeats):
        sequence, cpu = commands(), 0
        began = time.perf_counter()
        for command in sequence:
            with subprocess.Popen(map(str, command), stdout=subprocess.DEVNULL) as process:
                _, status, usage = _wait_watching_memory(process, runs)
            if status:
                raise RuntimeError(f"{command} failed")
            cpu += usage.ru_utime + usage.ru_stime
            # A child's reported peak is never under this process's own.
            if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
                runs.peak_mb = max(runs.peak_mb, usage.ru_maxrss / 1024)
        runs.wall.append(time.perf_counter() - began)
        runs.cpu.append(cpu)
    return runs


def _wait_watching_memory(process, runs):
    """The system reports the peak of the largest process alone, so sample the sum of them all."""
    with ThreadPoolExecutor(1) as thread:
        parent, ended = psutil.Process(process.pid), thread.submit(os.wait4, process.pid, 0)
        while not wait([ended], timeout=0.1).done:
            with suppress(psutil.NoSuchProcess):
                family = parent, *parent.children(recursive=True)
                megabytes = sum(one.memory_info().rss for one in family) / 2**20
                runs.peak_mb = max(runs.peak_mb, megabytes)
        return ended.result()


def tool(name):
    """A program that was installed beside this Python."""
    return str(Path(sys.executable).with_name(name))


def spread(values, unit):
    """The median, and the range if there are several values."""

    def short(value):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    bounds = f" ({short(min(values))}–{short(max(values))})" if len(values) > 1 else ""
    return f"{short(statistics.median(values))} {unit}{bounds}"


def report(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(work, peer, ours, theirs, unit, agreement, peaks=()):
    """Print a row, and return how many times faster harld is. A unit in `/s` is a rate."""
    ratio = statistics.median(theirs) / statistics.median(ours)
    ratio = 1 / ratio if unit.endswith("/s") else ratio
    memory = " / ".join(f"{runs.peak_mb:,.0f}" for runs in peaks)
    report(work, peer, spread(ours, unit), spread(theirs, unit), f"{ratio:.2f}", memory, agreement)
    return ratio


def state(work, values, unit, runs=None, remark=""):
    """Print a row that has no peer."""
    report(work, "", spread(values, unit), "", "", f"{runs.peak_mb:,.0f}" if runs else "", remark)
