"""Writing one release into a folder."""

import dataclasses
import importlib.metadata
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec

from harld.core.parallel import cores
from harld.core.settings import Settings
from harld.core.settings.publication import SiteSettings
from harld.core.tables import Alignment, Inventory
from harld.publish.contents import Contents
from harld.publish.provenance import public_settings
from harld.publish.rdf.dumps import write_dumps
from harld.publish.rdf.metadata import write_metadata
from harld.publish.site.writer import write_index
from harld.publish.validation.files import validate_metadata
from harld.publish.validation.releases import validate_dump
from harld.workspace.atomic import write_json
from harld.workspace.integrity import PARTS, record
from harld.workspace.loading import loading_store
from harld.workspace.manifest import Manifest, Provenance, Sizes
from harld.workspace.releases import NTRIPLES, TURTLE, Release
from harld.workspace.store import require_room


def write_release(
    release: Release, provenance: Provenance, settings: Settings, erased: Iterable[str]
) -> None:
    """Dump, validate, load and index a release whose tables and register are in place."""
    inventory = Inventory.load(release.tables, "encoder")
    manifest = Manifest(
        **msgspec.structs.asdict(provenance),
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        harld=importlib.metadata.version("harld"),
        counts=Sizes(0, 0, 0, 0, 0, 0),
        settings=public_settings(_with_encoder(settings, inventory)),
        erased=sorted(erased),
    )
    write_files(release, manifest, settings.jobs)


def write_files(release: Release, manifest: Manifest, jobs: int) -> None:
    """All that a release's tables give. The manifest is saved with their counts for its own."""
    contents = Contents(release.tables, SiteSettings.from_saved(manifest.settings))
    iris, ntriples = contents.writer.iris, release.dumps / NTRIPLES
    release.dumps.mkdir()
    triples = write_dumps(contents.mapping, iris, ntriples, release.dumps / TURTLE)
    require_room(release.folder, triples)
    sizes = tally(contents.inventory, contents.alignment)
    counts = Sizes(**sizes, entries=len(contents.mapping.entries), triples=triples)
    manifest = msgspec.structs.replace(manifest, counts=counts, has_checksums=True)
    write_json(release.manifest_path, manifest)
    with loading_store(ntriples, release.store):
        # Loading takes longest, and ends on one core, so it keeps a core to itself.
        validate_dump(ntriples, iris, max(cores(jobs) - 1, 1)).require_conformance()
        write_index(contents, release.index)
    write_metadata(release, contents.alignment)
    validate_metadata(release).require_conformance()
    for part in PARTS:
        record(release, part)


def _with_encoder(settings: Settings, inventory: Inventory) -> Settings:
    """The default encoder, and the revision of any, are named, since they may change."""
    names = inventory.encoder["name"]
    return dataclasses.replace(settings, encoder=names[0]) if len(names) else settings


def tally(inventory: Inventory, alignment: Alignment | None = None) -> dict[str, int]:
    induced = inventory.senses.filter("induced")
    counts = {"words": induced["word"].n_unique(), "senses": len(induced)}
    if alignment:
        counts["links"] = int(alignment.links["asserted"].sum())
        counts["types"] = int(alignment.types["asserted"].sum())
    return counts
