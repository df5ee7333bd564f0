"""harld serve"""

from typing import Annotated

import typer

from harld.cli.terminal import WorkspaceArgument
from harld.serve.options import Options

app = typer.Typer()


@app.command()
def serve(
    workspace: WorkspaceArgument,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = Options.host,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")
    ] = Options.port,
    workers: Annotated[
        int, typer.Option(min=1, max=256, help="Queries that run at once.")
    ] = Options.workers,
    timeout: Annotated[
        float, typer.Option(min=0.1, metavar="S", help="Seconds that a query may run.")
    ] = Options.timeout,
    queue: Annotated[
        int, typer.Option(min=0, help="Queries that may wait for a worker.")
    ] = Options.queue,
    max_memory: Annotated[
        int, typer.Option(min=128, metavar="MB", help="Memory that a worker may use.")
    ] = Options.max_memory,
    max_answer: Annotated[
        int, typer.Option(min=1, metavar="MB", help="The size of the largest answer.")
    ] = Options.max_answer,
    allow_service: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="An endpoint that SERVICE may call. Repeatable."),
    ] = None,
    babelnet_budget: Annotated[
        int, typer.Option(min=0, help="Requests a day that may use the key in BABELNET_KEY.")
    ] = Options.babelnet_budget,
    access_log: Annotated[bool, typer.Option(help="Print a line for each request.")] = False,
) -> None:
    """Serve the live release: pages, URIs, a SPARQL endpoint and dumps."""
    from harld.serve.server import run_server

    run_server(
        workspace,
        lambda url: print(f"Serving {workspace} at {url} (Ctrl-C stops it)", flush=True),
        host=host,
        port=port,
        workers=workers,
        timeout=timeout,
        queue=queue,
        max_memory=max_memory,
        max_answer=max_answer,
        allow_service=tuple(allow_service or ()),
        babelnet_budget=babelnet_budget,
        access_log=access_log,
    )
