"""The last step of a build: adding a release to the workspace, and making it the live one."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from harld.core import progress
from harld.core.checksums import checksum, fingerprint
from harld.core.settings import Settings
from harld.core.settings.publication import SiteSettings
from harld.core.settings.run import RunSettings
from harld.core.tables import Alignment, History, Inventory
from harld.identity.numbering import Registration
from harld.identity.register import Register
from harld.pipeline.earlier import register_files
from harld.pipeline.stages.numbering import Draft
from harld.pipeline.stages.pictures import PictureSearch, PictureTable
from harld.publish.release import write_release
from harld.workspace.atomic import replacing, write_json
from harld.workspace.builds import Record
from harld.workspace.code import code_fingerprint
from harld.workspace.folder import CORRECTIONS, REGISTER, Workspace
from harld.workspace.manifest import InputFile, Provenance
from harld.workspace.releases import Release, find_live, make_live, newest_release
from harld.workspace.stages import Output, Stages
from harld.workspace.store import open_store


@dataclass(frozen=True)
class ReleasePlan:
    """All that decides a release's contents, but for the register."""

    draft: Draft
    pictures: PictureTable | PictureSearch | None
    settings: SiteSettings

    def fingerprint(self, register: Register) -> str:
        """`register` is the one after the release: numbering against it again changes nothing."""
        return fingerprint(code_fingerprint(__name__), self, register)

    def find_release(self, workspace: Workspace, register: Register) -> Release | None:
        """The live or the newest release, if it holds exactly this already."""
        wanted, candidates = (
            self.fingerprint(register),
            (find_live(workspace), newest_release(workspace)),
        )
        return next((one for one in candidates if one and one.manifest.fingerprint == wanted), None)


def add_release(
    stages: Stages,
    plan: ReleasePlan,
    before: Register,
    numbered: Output,
    pictures: Output | None,
    record: Record,
) -> Release:
    """Write the next release. It takes its name only once it is whole and valid."""
    newest, registration = newest_release(stages.workspace), Registration.load(numbered.folder)
    number = max(before.release, newest.number if newest else 0) + 1
    register = Register(registration.ids, plan.settings.iris, number)
    inputs = [
        InputFile(path.name, sha256)
        for files in stages.inputs
        for path, sha256 in zip(files.paths, files.checksums, strict=True)
    ]
    stale = registration.stale_corrections["report"].to_list()
    provenance = Provenance(number, plan.fingerprint(register), inputs, stale)
    corrections = plan.draft.corrections
    with replacing(stages.workspace.releases / str(number)) as folder:
        draft = Release(folder)
        register.save(folder / REGISTER)
        write_json(draft.record_path, record)
        if corrections.path and len(corrections.rows):
            _copy(corrections.path, folder / CORRECTIONS)
        for kind in (Inventory, Alignment, History):
            kind.copy(numbered.folder, draft.tables)
        if pictures:
            Inventory.copy(pictures.folder, draft.tables, "images")
        write_release(draft, provenance, Settings.from_saved(record.settings))
    return Release(stages.workspace.releases / str(number))


def go_live(workspace: Workspace, release: Release, settings: RunSettings) -> None:
    newest = newest_release(workspace) or release
    for path in register_files(workspace, settings):
        _copy(newest.folder / REGISTER, path)
    open_store(release)
    make_live(workspace, release)
    for report in release.manifest.stale_corrections:
        progress.note(report)


def _copy(source: Path, target: Path) -> None:
    if not target.exists() or checksum(target) != checksum(source):
        with replacing(target.resolve()) as draft:
            shutil.copyfile(source, draft)
