"""harld build"""

import dataclasses
import inspect
import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

import harld
from harld.cli.progress import showing_progress
from harld.cli.terminal import print_table
from harld.core.settings import Settings
from harld.core.settings.fields import is_repeatable, key_of, kind_of

app = typer.Typer()


def build(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Files or folders.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The workspace to make or update.")],
    config: Annotated[Path | None, typer.Option(help="A TOML file of these options.")] = None,
    **settings: Any,
) -> None:
    """Build a site from a corpus or another tool's files."""
    with showing_progress():
        outcome = harld.build(inputs, out, config, **settings)
    print_counts(outcome.counts)
    folder = shlex.quote(str(out))
    if outcome.release:
        print(f"\nRelease {outcome.release.number} is live. Next: harld serve {folder}")
    else:
        print("\nNothing was published. Next: the same command without --until")


def print_counts(counts: dict[str, int]) -> None:
    names = [name for name in ("words", "senses", "links", "types", "triples") if name in counts]
    print_table(names, [[f"{counts[name]:,}" for name in names]])


def _as_option(field: dataclasses.Field[Any]) -> inspect.Parameter:
    """A setting as a flag. It is None unless given, so that a config file or preset can decide."""
    flag, kind, rules = key_of(field.name), kind_of(field), field.metadata
    has_default = field.default not in (None, ()) and kind is not bool
    option = typer.Option(
        f"--{flag}",
        help=rules["help"] + (f"  [default: {field.default}]" if has_default else ""),
        metavar="|".join(rules["choices"]) or None,
    )
    value: Any = list[kind] if is_repeatable(field) else kind  # type: ignore[valid-type]
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[value | None, option],
    )


_OWN = list(inspect.signature(build).parameters.values())[:-1]
_FLAGS = [_as_option(field) for field in dataclasses.fields(Settings)]
build.__signature__ = inspect.Signature([*_OWN, *_FLAGS])  # type: ignore[attr-defined]
build.__annotations__ |= {flag.name: flag.annotation for flag in _FLAGS}
app.command()(build)
