"""harld query"""

import signal
import sys
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import harld
from harld.cli.terminal import print_table
from harld.core.errors import HarldError
from harld.sparql.xml import well_formed

if TYPE_CHECKING:
    from harld.sparql.engine import Answer

app = typer.Typer()

Format = Literal["table", "csv", "tsv", "json", "xml", "turtle"]


@app.command()
def query(
    workspace: Annotated[
        str, typer.Argument(metavar="DIR|URL", help="A workspace, or a published site.")
    ],
    sparql: Annotated[
        str, typer.Argument(metavar="QUERY", help="SPARQL, a file, or an example's name.")
    ],
    format: Annotated[Format, typer.Option(help="How to write the answer.")] = "table",
    allow_service: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Let SERVICE call only these endpoints.")
    ] = None,
    timeout: Annotated[
        float,
        typer.Option(metavar="S", help="Seconds for all SERVICE calls, or for a site to answer."),
    ] = 120,
) -> None:
    """Run a SPARQL query on a workspace's live release, or on a published site."""
    # Python's own handler would wait for the engine to finish.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _write(harld.query(workspace, sparql, allow_service, timeout), format)


def _write(answer: "Answer", format: Format) -> None:
    import pyoxigraph as ox

    def write(syntax: Any) -> None:
        if format == "xml":
            sys.stdout.buffer.write(well_formed(answer.serialize(None, syntax) or b""))
        else:
            answer.serialize(sys.stdout.buffer, syntax)

    if isinstance(answer, ox.QueryTriples):
        if format in ("csv", "tsv"):
            raise HarldError("This query gives a graph. Use --format turtle, json or xml.")
        syntaxes = {"json": ox.RdfFormat.JSON_LD, "xml": ox.RdfFormat.RDF_XML}
        write(syntaxes.get(format, ox.RdfFormat.TURTLE))
    elif format == "turtle":
        raise HarldError("Only CONSTRUCT and DESCRIBE give Turtle. Use another --format.")
    elif format != "table":
        write(ox.QueryResultsFormat.from_extension(format))
    elif isinstance(answer, ox.QueryBoolean):
        print("true" if answer else "false")
    else:
        header = [variable.value for variable in answer.variables]
        print_table(
            header, ([getattr(term, "value", term or "") for term in row] for row in answer)
        )
