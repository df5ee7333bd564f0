"""harld show"""

from typing import TYPE_CHECKING, Annotated

import typer

import harld
from harld.cli.terminal import WorkspaceArgument, printable

if TYPE_CHECKING:
    from harld.api.show import Match

app = typer.Typer()


@app.command()
def show(
    workspace: WorkspaceArgument,
    word: Annotated[str, typer.Argument(help="A lemma, such as mouse or mouse#NN.")],
) -> None:
    """Print a word's senses."""
    for sense in harld.show(workspace, word):
        print(printable(f"{sense.title}  {sense.uri or f'{sense.pos} {sense.cid}'}"))
        quotations = list(zip(sense.examples, sense.sources, strict=True))[:2]
        rows = [
            ("uses", f"{sense.count:,}, {sense.share:.0%} of the word's" if sense.count else ""),
            ("related", ", ".join(sense.related[:10])),
            ("is a" if sense.is_instance else "hypernyms", ", ".join(sense.hypernyms[:5])),
            ("clues", ", ".join(sense.clues[:5])),
            *(("example", f"{text} [{file}]" if file else text) for text, file in quotations),
            *(("link", _describe(link)) for link in sense.links),
            *(("type", _describe(match)) for match in sense.types if match.asserted),
            *(
                ("gap", f"{name} lacks it, with a chance of {p:.2f}")
                for name, p in sense.gaps.items()
            ),
        ]
        for name, text in rows:
            if text:
                print(f"  {name:10} {printable(text)}")
        print()


def _describe(match: "Match") -> str:
    parts = [
        f"{match.lexicon} {match.synset}",
        match.label and f"({match.label})",
        f"{match.confidence:.2f}",
        not match.asserted and "not asserted",
        match.evidence and f"from {', '.join(match.evidence[:5])}",
        match.definition and f'"{match.definition}"',
    ]
    return " ".join(part for part in parts if isinstance(part, str))
