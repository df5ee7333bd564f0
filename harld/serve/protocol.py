"""What the front process and a worker send each other, pickled. A worker answers with `Reply`."""

import struct
from typing import NamedTuple

from harld.serve.messages import Refusal, Request
from harld.serve.options import Options

LENGTH = struct.Struct("!Q")  # of the pickle that a worker sends after it
PREPARING = LENGTH.pack(0)  # sent before and after `Site.preparing`


class ServedRelease(NamedTuple):
    """What workers know a release by."""

    folder: str
    index_path: str
    since: int  # this changes when its files do, so that workers open them again


class Greeting(NamedTuple):
    """A worker's first message. It sends an empty reply once it is ready."""

    options: Options
    release: ServedRelease
    is_for_queries: bool


class Task(NamedTuple):
    release: ServedRelease
    request: Request
    refusal: Refusal | None = None  # the front process has refused it, and wants that explained
