"""Starting a module of harld as a process of its own, for work that Oxigraph does."""

import os
import sys

# Oxigraph allocates many small blocks for each triple. With larger free lists and huge pages in
# glibc's allocator, it takes a quarter less time. Other C libraries ignore the variable.
_ALLOCATOR = "glibc.malloc.tcache_count=1000:glibc.malloc.hugetlb=1"


def python_module(name: str) -> list[str]:
    return [sys.executable, "-P", "-m", name]


def engine_environment() -> dict[str, str]:
    return {"GLIBC_TUNABLES": _ALLOCATOR, **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
