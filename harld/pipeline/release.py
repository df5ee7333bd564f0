"""The stage that publishes a build as the live release, under the URIs of earlier ones."""

import dataclasses
import shutil
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld import progress
from harld.errors import InputError
from harld.identity.corrections import read_corrections
from harld.identity.edition import Edition, make_edition
from harld.identity.history import history_lines
from harld.identity.register import Register, read_registers
from harld.iris import Iris
from harld.pipeline.additions import make_additions, with_additions
from harld.pipeline.context import Build
from harld.pipeline.corrections import corrections_file, with_synsets
from harld.pipeline.images import image_source
from harld.publish.release import write_release
from harld.releases import Release, find_live, make_live, newest_release, require_same_uris
from harld.settings.description import DescriptionSettings
from harld.settings.publication import PublicationSettings
from harld.tables import Alignment
from harld.workspace import CORRECTIONS, REGISTER, checksum, fingerprint, replacing


@dataclass(frozen=True)
class Past:
    """What a release takes over from earlier ones, and from the lexicographer."""

    register: Register
    corrections: pl.DataFrame
    corrections_file: Path | None


def read_past(build: Build) -> Past:
    """Called before any long stage, so that a mistake here costs no time."""
    settings, newest = build.settings, newest_release(build.workspace)
    if settings.ids and not settings.ids.is_file() and not newest:
        problem = "there is no such file. Check --ids; to begin a register, make it an empty file."
        raise InputError(settings.ids, problem)
    # The release's copy covers a register that was lost, or that a kill left one release behind.
    register = read_registers([*([newest.folder / REGISTER] if newest else []), *_registers(build)])
    if register.iris and not (settings.change_uris or settings.until):
        require_same_uris(register.iris, Iris.of(settings.base_uri, settings.namespace))
    path = corrections_file(build)
    if path:
        build.register([path])
    return Past(register, read_corrections(path), path)


def make_release(build: Build, past: Past) -> Release:
    """Publish, unless the live or the newest release already holds exactly this build."""
    settings, workspace = build.settings, build.workspace
    images, find_images = image_source(build) if settings.images else (None, None)
    made_from = fingerprint(
        build.version("alignment"),
        make_additions(build),
        PublicationSettings.of(settings),
        DescriptionSettings.of(settings),
        settings.language,
        images,
        past.corrections.drop("file").rows(),
    )
    wanted, newest = fingerprint(made_from, past.register.digest()), newest_release(workspace)
    for release in (find_live(workspace), newest):
        if release and release.manifest["fingerprint"] == wanted:
            break
    else:
        number = max(past.register.release, newest.number if newest else 0) + 1
        release = newest = Release(workspace.releases / str(number))
        alignment = Alignment.load(build.outputs["alignment"])
        corrections, alignment = with_synsets(build, past.corrections, alignment)
        edition = make_edition(
            with_additions(build), alignment, past.register, corrections, find_images, settings
        )
        with replacing(release.folder) as draft:
            _write(Release(draft), number, made_from, build, past, edition)
    assert newest
    for path in _registers(build):
        _copy(newest.folder / REGISTER, path)
    make_live(workspace, release)
    for report in release.manifest["stale_corrections"]:
        progress.note(report)
    build.outputs["published"] = release.tables
    return release


def _write(
    release: Release, number: int, made_from: str, build: Build, past: Past, edition: Edition
) -> None:
    writer = edition.contents.writer
    register = dataclasses.replace(edition.register, iris=writer.iris, release=number)
    register.save(release.folder / REGISTER)
    edition.history.save(release.tables)
    if past.corrections_file and len(past.corrections):
        _copy(past.corrections_file, release.folder / CORRECTIONS)
    provenance = {
        "number": number,
        "fingerprint": fingerprint(made_from, register.digest()),
        "inputs": build.inputs,
        "stale_corrections": edition.stale_corrections,
    }
    write_release(release, edition.contents, history_lines(edition.history, writer), provenance)


def _registers(build: Build) -> list[Path]:
    """The publisher's copies of the register."""
    return [build.workspace.root / REGISTER, *filter(None, [build.settings.ids])]


def _copy(source: Path, target: Path) -> None:
    if not target.exists() or checksum(target) != checksum(source):
        with replacing(target.resolve()) as draft:
            shutil.copyfile(source, draft)
