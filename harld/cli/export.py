"""harld export"""

import sys
from typing import Annotated

import typer

import harld
from harld.cli.terminal import WorkspaceArgument
from harld.publish.exports import EXPORTS

app = typer.Typer()

_BLOCK_ROWS = 20_000


@app.command()
def export(
    workspace: WorkspaceArgument, table: Annotated[str, typer.Argument(metavar="|".join(EXPORTS))]
) -> None:
    """Write a table as TSV on standard output."""
    rows = harld.export(workspace, table)
    sys.stdout.buffer.write("\t".join(rows.columns).encode() + b"\n")
    for block in rows.iter_slices(_BLOCK_ROWS):
        text = block.write_csv(separator="\t", include_header=False, quote_style="never")
        sys.stdout.buffer.write(text.encode())
