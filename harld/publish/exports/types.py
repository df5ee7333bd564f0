"""Each sense's candidate types, best first."""

from pathlib import Path

import polars as pl

from harld.core.tables import Alignment
from harld.publish.exports.links import match_rows
from harld.workspace.builds import current_build


def rows(workspace: Path | str) -> pl.DataFrame:
    build = current_build(workspace, with_senses=True)
    return match_rows(build, Alignment.load(build.alignment, "types").types)
