"""The stage that publishes a build as the live release."""

from harld.pipeline.additions import make_additions, with_additions
from harld.pipeline.context import Build
from harld.publish.release import write_release
from harld.releases import Release, all_releases, find_live, make_live
from harld.settings.description import DescriptionSettings
from harld.settings.publication import PublicationSettings
from harld.tables import Alignment
from harld.workspace import fingerprint, replacing


def make_release(build: Build) -> Release:
    """Publish, unless the live release already holds exactly this build."""
    settings, workspace = build.settings, build.workspace
    sections = PublicationSettings.of(settings), DescriptionSettings.of(settings)
    made_from = fingerprint(
        build.version("alignment"), make_additions(build), sections, settings.language
    )
    release = find_live(workspace)
    if release is None or release.manifest["fingerprint"] != made_from:
        number = max((earlier.number for earlier in all_releases(workspace)), default=0) + 1
        release = Release(workspace.releases / str(number))
        provenance = {"number": number, "fingerprint": made_from, "inputs": build.inputs}
        alignment = Alignment.load(build.outputs["alignment"])
        with replacing(release.folder) as draft:
            write_release(Release(draft), with_additions(build), alignment, settings, provenance)
        make_live(workspace, release)
    build.outputs["published"] = release.tables
    return release
