"""harld check-babelnet"""

from typing import Annotated

import typer

import harld
from harld.cli.terminal import print_table

app = typer.Typer()


@app.command()
def check_babelnet(
    source: Annotated[
        str, typer.Argument(help="babelnet, babelnet-api, an endpoint's URL or a dump.")
    ] = "babelnet",
    word: Annotated[str, typer.Option(help="A common noun to ask about.")] = "mouse",
    language: Annotated[str, typer.Option(help="The word's language.")] = "en",
) -> None:
    """Check a BabelNet endpoint, and the key in BABELNET_KEY, against what harld assumes."""
    findings = harld.check_babelnet(source, word, language)
    rows = [("ok" if f.holds else "FAILED", f.assumption, f.detail) for f in findings]
    print_table(("result", "assumption", "found"), rows)
    if not all(finding.holds for finding in findings):
        raise typer.Exit(1)
