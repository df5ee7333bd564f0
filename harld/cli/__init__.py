"""The command line: thin commands over harld's functions, and the only code that prints.

Commands import what they need when they run, so that `--help` is instant.
"""

import os
import sys
from typing import Annotated

import typer

from harld.cli import (
    build,
    check_babelnet,
    demo,
    evaluate,
    export,
    lod_cloud,
    query,
    releases,
    serve,
    show,
    taxonomy,
    validate,
    wsd,
)
from harld.cli.terminal import printable
from harld.core.errors import HarldError

app = typer.Typer(
    help="Induce word senses from a corpus, link them to wordnets, publish them as Linked Data.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

for _commands in (
    *(demo, build, serve, show, query, export, validate, releases),
    *(wsd, taxonomy, evaluate, lod_cloud, check_babelnet),
):
    app.add_typer(_commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"harld {version('harld')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # A terminal that lacks a lemma's letters gets their codes.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="harld")
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (HarldError, OSError) as error:
        sys.exit("harld: " + "\n".join(map(printable, str(error).split("\n"))))
