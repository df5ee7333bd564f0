"""Telling whether the code behind a stage has changed since the stage was made."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from harld.core import resources
from harld.core.checksums import checksum, fingerprint, folder_fingerprint

_TOP = Path(resources.__file__).parents[2]
# These decide how a stage runs, and never what it makes. Settings count by their values.
_NO_EFFECT = (
    "harld.core.errors",
    "harld.core.progress",
    "harld.core.resources",
    "harld.core.settings",
    "harld.workspace",
)


@cache
def code_fingerprint(module: str) -> str:
    """Changes with a module's source, and with all of harld that it imports, however indirectly.

    That includes the shipped data, such as weights, that any of them takes from `core.resources`.
    """
    reached, waiting, data = set(), [module], set()
    while waiting:
        name = waiting.pop()
        if name.startswith(f"{resources.__name__}."):
            data.add(getattr(resources, name.rpartition(".")[2]))
        elif name not in reached and not name.startswith(_NO_EFFECT) and _source(name) is not None:
            reached.add(name)
            waiting += _imports(name)
    shipped = sorted(_data_fingerprint(one) for one in data if isinstance(one, Path))
    return fingerprint([(name, _source(name)) for name in sorted(reached)], shipped)


@cache
def _data_fingerprint(path: Path) -> str:
    return folder_fingerprint(path) if path.is_dir() else checksum(path)


@cache
def _source(name: str) -> str | None:
    """The text of a module of harld. It is None for any other name."""
    path = _TOP.joinpath(*name.split("."))
    files = path.with_suffix(".py"), path / "__init__.py"
    found = (file for file in files if name.startswith("harld.") and file.is_file())
    return next((file.read_text(encoding="utf-8") for file in found), None)


@cache
def _imports(module: str) -> list[str]:
    """All that a module imports, inside its functions too: modules, and the names in them."""

    def names(node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from names(child)

    return list(names(ast.parse(_source(module) or "")))
