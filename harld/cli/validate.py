"""harld validate"""

from pathlib import Path
from typing import Annotated

import typer

import harld
from harld.cli.progress import showing_progress
from harld.cli.terminal import printable

app = typer.Typer()


@app.command()
def validate(
    target: Annotated[Path, typer.Argument(metavar="DIR|FILE", help="A workspace or RDF file.")],
    shapes: Annotated[Path | None, typer.Option(help="Your SHACL shapes, for harld's.")] = None,
) -> None:
    """Check a release or an RDF file with SHACL."""
    with showing_progress():
        report = harld.validate(target, shapes)
    for violation in report.violations:
        print(printable(str(violation)))
    if not report.conforms:
        print(f"The data does not conform; {len(report.violations)} violations are listed.")
        raise typer.Exit(1)
    print(f"The data conforms: {report.triples:,} triples, no violations.")
