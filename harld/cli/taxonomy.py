"""harld taxonomy"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import harld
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
) -> None:
    """Arrange a domain's terms in a tree, and print id<TAB>term<TAB>hypernym lines."""
    from harld.lexicon.induced import Resource
    from harld.taxonomies import writing

    edges = harld.taxonomy(workspace, terms, root, encoding)
    # The root is spelt as the list spells it.
    (top,) = {hypernym for _, hypernym in edges} - {term for term, _ in edges} or {root}
    if format == "skos":
        resource = Resource.open(workspace)
        sys.stdout.buffer.write(writing.skos(edges, top, resource.iris.base, resource.language))
    elif format == "tree":
        for line in writing.tree(edges, top):
            print(printable(line))
    else:
        write_tsv((str(number), *edge) for number, edge in enumerate(edges))
