"""harld serve"""

from typing import Any

import typer

import harld
from harld.cli.flags import with_flags
from harld.cli.terminal import WorkspaceArgument
from harld.serve.options import Options

app = typer.Typer()


@app.command()
@with_flags(Options)
def serve(workspace: WorkspaceArgument, **options: Any) -> None:
    """Serve the live release: pages, URIs, a SPARQL endpoint and dumps."""

    def announce(url: str) -> None:
        print(f"Serving {workspace} at {url} (Ctrl-C stops it)", flush=True)

    harld.run_server(workspace, announce, **options)
