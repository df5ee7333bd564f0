"""harld wsd"""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

import typer

from harld.cli.terminal import WorkspaceArgument, print_table, printable
from harld.core.errors import HarldError

if TYPE_CHECKING:
    from harld.disambiguation.disambiguator import Annotation

app = typer.Typer()

EncodingOption = Annotated[str, typer.Option(help="The encoding of the input.")]
_STANDARD_INPUT = Path("-")


@app.command()
def wsd(
    workspace: WorkspaceArgument,
    text: Annotated[
        str | None, typer.Argument(help="Text, or a file's path. By default, standard input.")
    ] = None,
    file: Annotated[
        list[Path] | None, typer.Option(help="A file or folder of plain text. May be repeated.")
    ] = None,
    xml: Annotated[
        Path | None, typer.Option(help="A file in the unified all-words format: print sense keys.")
    ] = None,
    format: Annotated[
        Literal["table", "jsonl", "json", "nif"],
        typer.Option(help="How to write the words. json is short for jsonl."),
    ] = "table",
    encoding: EncodingOption = "utf-8",
) -> None:
    """Give each content word its sense, its synset, a confidence and the clues that decided."""
    from harld.core.settings import choose
    from harld.disambiguation.annotations import json_line, write_nif
    from harld.disambiguation.disambiguator import Disambiguator
    from harld.lexicon.induced import Resource

    if sum(given is not None for given in (text, file or None, xml)) > 1:
        raise HarldError("Give only one of TEXT, --file and --xml.")
    resource, encoding = Resource.open(workspace), choose(encoding=encoding).encoding
    if xml:
        for instance, key in Disambiguator(resource).sense_keys(xml, encoding).items():
            print(printable(instance), key)
        return
    sources = _sources(text, file or [])
    disambiguator = Disambiguator(resource)
    for source in sources:
        content = source if isinstance(source, str) else _read(source, encoding)
        annotations = disambiguator.annotate(content)
        named = {"file": printable(str(source))} if len(sources) > 1 else {}
        if format == "nif":
            write_nif(content, annotations, sys.stdout.buffer)
        elif format != "table":
            sys.stdout.buffer.writelines(json_line(one, **named) for one in annotations)
        else:
            for name in named.values():
                print(f"\n{name}")
            _print_words(annotations)


def _sources(text: str | None, files: list[Path]) -> list[Path] | list[str]:
    from harld.workspace.inputs import list_files

    # One plain word is text, even if a file here has that name.
    if text and not text.isalpha() and os.path.isfile(text):  # noqa: PTH113 (text may be long)
        files = [Path(text)]
    if files and files != [_STANDARD_INPUT]:
        return list_files(files)
    if text is None and sys.stdin.isatty():
        raise HarldError('Give some text, as in: harld wsd DIR "The mouse ate the cheese."')
    if text is None or text == "-":
        return [_STANDARD_INPUT]
    return [os.fsencode(text).decode(errors="replace")]


def _read(path: Path, encoding: str) -> str:
    from harld.core.files import read_text

    # xopen takes the string "-" for standard input, but not the path.
    source = cast(Path, "-") if path == _STANDARD_INPUT else path
    return read_text(source, encoding)


def _print_words(annotations: "Iterable[Annotation]") -> None:
    def synset(word: "Annotation") -> str:
        if word.synset:
            return f"{word.synset} ({word.label})" if word.label else word.synset
        return f"a kind of {word.type_label or word.type}" if word.type else "-"

    rows = (
        (
            " ".join(word.text.split()),
            word.sense or "-",
            word.title or ("no sense fits" if word.no_sense_fits else "-"),
            synset(word),
            f"{word.confidence:.2f}",
            ", ".join(word.clues),
        )
        for word in annotations
    )
    print_table(["word", "sense", "title", "synset", "confidence", "clues"], rows)
