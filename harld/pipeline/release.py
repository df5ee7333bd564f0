"""The stage that publishes a build as the live release."""

import dataclasses
import shutil
from pathlib import Path

from harld.core import progress
from harld.core.checksums import checksum, fingerprint
from harld.core.settings.description import DescriptionSettings
from harld.core.settings.publication import PublicationSettings
from harld.identity.history import history_lines
from harld.pipeline.additions import make_additions
from harld.pipeline.context import Build
from harld.pipeline.images import image_source
from harld.pipeline.past import Past, edition_of, register_files
from harld.publish.release import write_release
from harld.workspace.atomic import replacing
from harld.workspace.folder import CORRECTIONS, REGISTER
from harld.workspace.releases import Release, find_live, make_live, newest_release
from harld.workspace.store import open_store


def make_release(build: Build, past: Past) -> Release:
    """Publish, unless the live or the newest release already holds exactly this build."""
    settings, workspace = build.settings, build.workspace
    images, find_images = image_source(build) if settings.images else (None, None)
    made_from = [
        build.version("alignment"),
        make_additions(build),
        PublicationSettings.of(settings),
        DescriptionSettings.of(settings),
        settings.language,
        images,
        past.corrections_version,
    ]

    def write(draft: Release, number: int) -> None:
        edition = edition_of(build, past, find_images)
        writer = edition.contents.writer
        register = dataclasses.replace(edition.register, iris=writer.iris, release=number)
        register.save(draft.folder / REGISTER)
        edition.history.save(draft.tables)
        if past.corrections_file and len(past.corrections):
            _copy(past.corrections_file, draft.folder / CORRECTIONS)
        provenance = {
            "number": number,
            "fingerprint": fingerprint(made_from, register.digest()),
            "inputs": build.inputs,
            "stale_corrections": edition.stale_corrections,
        }
        write_release(draft, edition.contents, history_lines(edition.history, writer), provenance)

    wanted, newest = fingerprint(made_from, past.register.digest()), newest_release(workspace)
    candidates = filter(None, (find_live(workspace), newest))
    release = next((one for one in candidates if one.manifest["fingerprint"] == wanted), None)
    if release is None or newest is None:
        number = max(past.register.release, newest.number if newest else 0) + 1
        release = newest = Release(workspace.releases / str(number))
        with replacing(release.folder) as folder:
            write(Release(folder), number)
    for path in register_files(build):
        _copy(newest.folder / REGISTER, path)
    open_store(release)
    make_live(workspace, release)
    for report in release.manifest["stale_corrections"]:
        progress.note(report)
    return release


def _copy(source: Path, target: Path) -> None:
    if not target.exists() or checksum(target) != checksum(source):
        with replacing(target.resolve()) as draft:
            shutil.copyfile(source, draft)
