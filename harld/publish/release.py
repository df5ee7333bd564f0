"""Writing one release into a folder."""

import dataclasses
import importlib.metadata
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import polars as pl

from harld.core.iris import Iris
from harld.core.parallel import cores
from harld.core.settings import Settings
from harld.core.settings.fields import key_of
from harld.core.tables import Alignment, Inventory
from harld.publish.rdf.dumps import write_dumps
from harld.publish.rdf.metadata import write_metadata
from harld.publish.rdf.ontolex import Mapping, published_part
from harld.publish.rdf.triples import Writer
from harld.publish.site.writer import write_index
from harld.publish.validation.releases import ValidationError, validate_dump
from harld.workspace.atomic import write_json
from harld.workspace.loading import loading_store
from harld.workspace.releases import NTRIPLES, TURTLE, Release
from harld.workspace.store import require_room

# Settings that say how a build ran, and not what it made.
_PRIVATE = ("jobs", "until", "scheduler", "ids", "corrections", "change-uris", "babelnet-timeout")
_MAY_BE_PATHS = ("hypernyms", "images", "lexicon", "model", "multiwords")


class Contents:
    """A release's tables, and their mapping to triples."""

    def __init__(self, inventory: Inventory, alignment: Alignment, settings: Settings) -> None:
        self.inventory, self.alignment, self.settings = inventory, alignment, settings
        iris = Iris.of(settings.base_uri, settings.namespace)
        self.writer = Writer(iris, settings.language.lower())
        self.mapping = Mapping(published_part(inventory, settings), alignment, self.writer)


def write_release(
    release: Release, contents: Contents, more: pl.Series, provenance: dict[str, Any]
) -> None:
    """Dump, with `more` N-Triples lines; validate and load. A failure leaves a draft to discard."""
    inventory, alignment, settings = contents.inventory, contents.alignment, contents.settings
    mapping, iris = contents.mapping, contents.writer.iris
    release.dumps.mkdir(parents=True)
    inventory.save(release.tables)
    alignment.save(release.tables)
    triples = write_dumps(mapping, iris, release.dumps / NTRIPLES, release.dumps / TURTLE, more)
    require_room(release.folder, triples)
    manifest = {
        **provenance,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "harld": importlib.metadata.version("harld"),
        "counts": {
            **tally(inventory, alignment),
            "entries": len(mapping.entries),
            "triples": triples,
        },
        "settings": _public_settings(settings),
    }
    write_json(release.manifest_path, manifest)
    with loading_store(release.dumps / NTRIPLES, release.store):
        # Loading takes longest, and ends on one core, so it keeps a core to itself.
        jobs = max(cores(settings.jobs) - 1, 1)
        report = validate_dump(release.dumps / NTRIPLES, iris, jobs)
        if not report.conforms:
            raise ValidationError(report)
        write_index(release)
    write_metadata(release, alignment)


def tally(inventory: Inventory, alignment: Alignment | None = None) -> dict[str, int]:
    induced = inventory.senses.filter("induced")
    counts = {"words": induced["word"].n_unique(), "senses": len(induced)}
    if alignment:
        counts["links"] = int(alignment.links["asserted"].sum())
        counts["types"] = int(alignment.types["asserted"].sum())
    return counts


def _public_settings(settings: Settings) -> dict[str, Any]:
    """The settings that shape the data, with local paths cut to their last part."""

    def public(value: Any) -> Any:
        if isinstance(value, tuple):
            return [public(one) for one in value]
        return Path(value).name if value else value

    values = {key_of(name): value for name, value in dataclasses.asdict(settings).items()}
    values |= {key: public(values[key]) for key in _MAY_BE_PATHS}
    return {key: value for key, value in values.items() if key not in _PRIVATE}
