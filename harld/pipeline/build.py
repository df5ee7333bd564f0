"""Running a build from start to end."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harld.core.errors import HarldError
from harld.core.resources import SAMPLE
from harld.core.settings import choose
from harld.core.tables import Alignment, Counts, Inventory, Thesaurus
from harld.pipeline.context import Build, building
from harld.pipeline.lexicons import check_lexicons
from harld.pipeline.links import make_alignment
from harld.pipeline.past import Past, make_preview, read_past
from harld.pipeline.release import make_release
from harld.pipeline.senses import make_inventory, make_thesaurus
from harld.pipeline.sources import input_files, read_inputs
from harld.publish.release import tally
from harld.workspace.releases import Release, find_live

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


@dataclass(frozen=True)
class Outcome:
    """What a build made. There is no release if `until` stopped it earlier."""

    counts: dict[str, int]
    release: Release | None = None


def build(
    inputs: Iterable[Path | str] | Path | str,
    out: Path | str,
    config: Path | str | None = None,
    **settings: Any,
) -> Outcome:
    """Build the workspace `out` from a corpus or another tool's files, reusing finished stages.

    Each flag of `harld build` is a keyword: `--base-uri` is `base_uri`, and `--from` is `from_`.
    """
    chosen = choose(config, **settings)
    named = [Path(one) for one in ([inputs] if isinstance(inputs, Path | str) else inputs)]
    # These may lie beside the data, but are not part of it.
    beside = {Path(path).resolve() for path in (config, chosen.ids, chosen.corrections) if path}
    files = [f for f in input_files(named, chosen) if f.resolve() not in beside]
    if not files:
        raise HarldError("The inputs hold only settings, ids or corrections. Name the data.")
    with building(out, chosen) as run:
        past = read_past(run)
        check_lexicons(run)
        read_inputs(run, files)
        for after, stage in (("counts", make_thesaurus), ("thesaurus", make_inventory)):
            if chosen.until == after:
                return _stop(run, past)
            stage(run)
        return _link_and_publish(run, past)


def build_demo(out: Path | str, port: int = 8000) -> Outcome:
    """Link and publish the embedded sample, for a server on this port."""
    with building(out, choose(base_uri=f"http://localhost:{port}/", **_SAMPLE_SETTINGS)) as run:
        live = find_live(run.workspace)
        if live and live.manifest["settings"]["title"] != run.settings.title:
            raise HarldError(f"{out} holds a site of your own. Give --out another folder.")
        version = run.register(sorted(SAMPLE.glob("*.parquet")))
        run.stage("inventory", [version], lambda to: Inventory.load(SAMPLE).save(to))
        return _link_and_publish(run, read_past(run))


def _link_and_publish(run: Build, past: Past) -> Outcome:
    if run.settings.until == "senses":
        return _stop(run, past)
    make_alignment(run)
    if run.settings.until == "links":
        return _stop(run, past)
    release = make_release(run, past)
    run.finish()
    return Outcome(release.manifest["counts"], release)


def _stop(run: Build, past: Past) -> Outcome:
    outputs = run.outputs
    if "inventory" in outputs:
        make_preview(run, past)
        linked = Alignment.load(outputs["alignment"]) if "alignment" in outputs else None
        counts = tally(Inventory.load(outputs["inventory"], "senses"), linked)
    elif "thesaurus" in outputs:
        counts = {"words": len(Thesaurus.load(outputs["thesaurus"], "words").words)}
    elif "counts" in outputs:
        counts = {"words": len(Counts.load(outputs["counts"], "words").words)}
    else:
        raise HarldError(f"These inputs enter after {run.settings.until}. Use a later --until.")
    run.finish()
    return Outcome(counts)
