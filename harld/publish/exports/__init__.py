"""The tables of `harld export`. Each is a module here, with a function `rows(workspace)`."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, cast

from harld.core.errors import HarldError

if TYPE_CHECKING:
    import polars as pl

# A module is imported only when it is used, so that the command's --help is instant.
EXPORTS = (
    "senses",
    "thesaurus",
    "hypernyms",
    "links",
    "types",
    "examples",
)


def exported(name: str, workspace: Path | str) -> "pl.DataFrame":
    if name not in EXPORTS:
        raise HarldError(f"Export {', '.join(EXPORTS[:-1])} or {EXPORTS[-1]}, not {name}.")
    return cast("pl.DataFrame", importlib.import_module(f"{__name__}.{name}").rows(workspace))
