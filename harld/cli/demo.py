"""harld demo"""

import shlex
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

import harld
from harld.cli.build import print_counts
from harld.cli.progress import showing_progress
from harld.cli.serve import serve as run_server

app = typer.Typer()


@app.command()
def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to build.")] = Path("harld-demo"),
    serve: Annotated[bool, typer.Option(help="Serve it once it is built.")] = True,
    port: Annotated[int | None, typer.Option(help="The port to serve on; at first, 8000.")] = None,
) -> None:
    """Build the embedded Wikipedia sample and serve it."""
    with showing_progress():
        outcome = harld.build_demo(out, port)
    print_counts(outcome.counts)
    assert outcome.release
    port = urlsplit(outcome.release.iris.base).port or 80
    if not serve:
        print(f"\nNext: harld serve {shlex.quote(str(out))} --port {port}")
        return
    run_server(out, port=port)
