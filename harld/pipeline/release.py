"""The last step of a build: adding a release to the workspace, and making it the live one."""

from dataclasses import dataclass

from harld.core import progress
from harld.core.checksums import fingerprint
from harld.core.errors import DamageError
from harld.core.settings import Settings
from harld.core.settings.publication import SiteSettings
from harld.core.settings.run import RunSettings
from harld.core.tables import Alignment, History, Inventory
from harld.identity.corrections import save_copy
from harld.identity.numbering import Registration
from harld.identity.register import Register, read_undamaged
from harld.pipeline.earlier import register_files
from harld.pipeline.stages.numbering import Draft
from harld.pipeline.stages.pictures import PictureSearch, PictureTable
from harld.publish.mending import make_live, make_whole
from harld.publish.release import write_release
from harld.workspace.atomic import replacing, write_json
from harld.workspace.builds import Record
from harld.workspace.code import code_fingerprint
from harld.workspace.folder import CORRECTIONS, REGISTER, Workspace
from harld.workspace.manifest import InputFile, Provenance
from harld.workspace.releases import Release, is_loopback, newest_release, readable, readable_live
from harld.workspace.stages import Output, Stages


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
        """The live or the newest release, if it holds exactly this and is, or can be, whole."""
        wanted = self.fingerprint(register)
        for release in readable([readable_live(workspace), newest_release(workspace)]):
            if release.manifest.fingerprint == wanted:
                try:
                    make_whole(release)
                    return release
                except DamageError as error:
                    progress.note(f"{error.path} is damaged or missing, so a new release is made.")
        return None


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
    was_public = before.was_public or not is_loopback(plan.settings.base_uri)
    retired = len(History.load(numbered.folder, "retired").retired)
    register = Register(
        registration.ids, plan.settings.iris, number, was_public, before.erased, retired
    )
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
            save_copy(corrections, register.erased, folder / CORRECTIONS)
        for kind in (Inventory, Alignment, History):
            kind.copy(numbered.folder, draft.tables)
        if pictures:
            Inventory.copy(pictures.folder, draft.tables, "images")
        write_release(draft, provenance, Settings.from_saved(record.settings), register.erased)
    return Release(stages.workspace.releases / str(number))


def go_live(workspace: Workspace, release: Release, settings: RunSettings) -> None:
    copies = [(newest_release(workspace) or release).folder / REGISTER]
    register = read_undamaged(copies + register_files(workspace, settings))
    for path in register_files(workspace, settings):
        register.save(path.resolve())
    make_live(workspace, release)
    for report in release.manifest.stale_corrections:
        progress.note(report)
