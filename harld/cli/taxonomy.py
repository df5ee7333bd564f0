"""harld taxonomy"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from harld.cli.terminal import WorkspaceArgument, printable, write_tsv
from harld.cli.wsd import EncodingOption

app = typer.Typer()

TermsArgument = Annotated[Path, typer.Argument(metavar="TERMS", help="A file with a term a line.")]
RootOption = Annotated[str, typer.Option(help="The term at the top, such as food.")]


@app.command()
def taxonomy(
    workspace: WorkspaceArgument,
    terms: TermsArgument,
    root: RootOption,
    format: Annotated[
        Literal["texeval", "skos", "tree"], typer.Option(help="How to write the taxonomy.")
    ] = "texeval",
    encoding: EncodingOption = "utf-8",
    attach_unplaced: Annotated[
        bool, typer.Option("--attach-unplaced", help="Put what can't be placed under the root.")
    ] = False,
) -> None:
    """Arrange a domain's terms in a tree, and print id<TAB>term<TAB>hypernym lines."""
    from harld.api.taxonomy import arranged
    from harld.lexicon.induced import Resource
    from harld.taxonomies import writing

    found = arranged(workspace, terms, root, encoding, attach_unplaced)
    if format == "skos":
        resource = Resource.open(workspace)
        sys.stdout.buffer.write(writing.skos(found, resource.iris.base, resource.language))
    elif format == "tree":
        for line in writing.tree(found.edges, found.root):
            print(printable(line))
    else:
        write_tsv((str(number), *edge) for number, edge in enumerate(found.edges))
    if found.unplaced:
        heading = f"Unplaced ({len(found.unplaced):,}; --attach-unplaced puts them under the root):"
        print(heading, *map(printable, found.unplaced), sep="\n  ", file=sys.stderr)
