"""Builds in processes of their own, to which something bad happens."""

import multiprocessing
import os
import re
import resource
import signal
import sys
from pathlib import Path

import harld
from harld.core import progress

_PROCESSES = multiprocessing.get_context("forkserver")
# Not harld itself: once polars has started its threads, a forked process hangs.
_PROCESSES.set_forkserver_preload(["numba", "polars", "pyshacl", "scipy.sparse", "spacy"])


def exit_code(target, *arguments):
    process = _PROCESSES.Process(target=target, args=arguments)
    process.start()
    process.join(300)
    code = process.exitcode
    process.kill()
    assert code is not None, "the build hung"
    return code


def build_until_a_new_moment(log, corpus, site, settings):
    """Die by SIGKILL at the first moment that the log lacks, and add it there.

    The moments are the end of each task, and just before each file or folder takes its name.
    """
    seen = log.read_text().splitlines()

    def reach(moment):
        if moment not in seen:
            log.write_text("\n".join([*seen, moment]))
            os.kill(os.getpid(), signal.SIGKILL)

    def before_renaming(event, arguments):
        if event == "os.rename" and (path := Path(arguments[1])).is_relative_to(site):
            reach(re.sub(r"[0-9a-f]{8,}", "*", path.relative_to(site).as_posix()))

    class Killer(progress.Listener):
        def start(self, task, total):
            self.task = task

        def finish(self):
            if self.task.startswith(("Counting", "Writing", "Loading")):
                reach(self.task)

    sys.addaudithook(before_renaming)
    with progress.listening(Killer()):
        harld.build(corpus, site, jobs=1, **settings)


def build_with_files_up_to(size, log, source, site, settings):
    """Each write past `size` bytes fails, as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    try:
        harld.build(source, site, **settings)
    except harld.HarldError as error:
        log.write_text(str(error))
