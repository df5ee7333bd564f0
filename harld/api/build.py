"""Building a workspace."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Unpack

from msgspec import Meta

from harld.api.keywords import BuildKeywords
from harld.core.checks import checking_limits
from harld.core.errors import HarldError
from harld.core.resources import SAMPLE
from harld.core.settings import Choice, choose
from harld.pipeline.building import building
from harld.pipeline.remembering import choose_for
from harld.pipeline.run import Outcome, Pipeline
from harld.pipeline.sources import input_files, read_inputs
from harld.pipeline.stages.imports import import_inventory
from harld.workspace.folder import Workspace
from harld.workspace.releases import readable_live
from harld.workspace.stages import Outputs

_SAMPLE_SETTINGS: dict[str, Any] = {
    "title": "Word senses from Wikipedia: the harld sample",
    "description": "Senses of a few thousand English words, which harld induced from 65 million "
    "words written by Wikipedia's contributors, and linked to Princeton WordNet 3.0.",
    "license": "https://creativecommons.org/licenses/by-sa/3.0/",
    # Shorter lists than a build's, so that the demo starts quickly.
    "max_related": 25,
    "max_hypernyms": 6,
    "max_clues": 12,
}


def build(
    inputs: Iterable[Path | str] | Path | str,
    out: Path | str,
    config: Path | str | None = None,
    **settings: Unpack[BuildKeywords],
) -> Outcome:
    """Build a site from a corpus or another tool's files, reusing the stages that are finished.

    Args:
        inputs: Files or folders of text or CoNLL-U, or of the kind that `from_` names.
        out: The workspace to make or update.
        config: A TOML file of settings. A keyword beats it, and it beats the workspace's own
            harld.toml. A setting that none of these gives is as in the workspace's last build.
        **settings: The flags of `harld build`, whose --help explains each. `--base-uri` is
            `base_uri`, and `--from` is `from_`.

    Returns:
        What the build made, and the release that is now live.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("senses.tsv").write_text("mouse#NN\\t0\\trat#NN, vole#NN, rodent#NN")
        >>> outcome = harld.build("senses.tsv", "site", from_="senses", title="Rodents")
        >>> outcome.release.number, outcome.counts["senses"]
        (1, 1)
    """
    named = [Path(one) for one in ([inputs] if isinstance(inputs, Path | str) else inputs)]
    choice = choose_for(Workspace(Path(out)), named, config, dict(settings))
    chosen = choice.settings
    # These may lie beside the data, but are not part of it.
    others = config, chosen.ids, chosen.corrections, chosen.exclude
    beside = {Path(path).resolve() for path in others if path}
    files = [path for path in input_files(named, chosen) if path.resolve() not in beside]
    if not files:
        raise HarldError("The inputs hold only settings, ids or corrections. Name the data.")
    with building(out, chosen) as stages:
        pipeline = Pipeline(stages, choice)
        return pipeline.run(*read_inputs(stages, files, chosen, pipeline.exclusion))


@checking_limits
def build_demo(
    out: Path | str, port: Annotated[int, Meta(ge=1, le=65_535)] | None = None
) -> Outcome:
    """Publish the embedded sample of Wikipedia's senses and links. Nothing is downloaded.

    Args:
        out: The workspace to make. One that holds another site is refused.
        port: The port on localhost that its URIs name. By default the one that they name
            already, or else 8000.

    Returns:
        What the build made, and the live release.

    Example:
        >>> harld.build_demo("demo").release.iris.base
        'http://localhost:8000/'
    """
    live = readable_live(Workspace(Path(out)))
    if live and live.settings.title != _SAMPLE_SETTINGS["title"]:
        raise HarldError(f"{out} holds a site of your own. Give --out another folder.")
    base = f"http://localhost:{port}/" if port else live and live.iris.base
    chosen = choose(**_SAMPLE_SETTINGS, base_uri=base)
    with building(out, chosen) as stages:
        sample = stages.read(sorted(SAMPLE.glob("*.parquet")))
        tables = stages.run("inventory", import_inventory, sample)
        made = Outputs(inventory=tables, alignment=tables)
        return Pipeline(stages, Choice(chosen, {})).run(made)
