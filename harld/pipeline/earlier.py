"""What a build takes over from earlier releases: the register of ids, and the corrections."""

from pathlib import Path

from harld.core import progress
from harld.core.errors import InputError
from harld.core.iris import Iris
from harld.core.settings import Settings
from harld.core.settings.run import RunSettings
from harld.identity.corrections import Corrections, read_corrections
from harld.identity.register import Register, read_undamaged
from harld.workspace.folder import CORRECTIONS, REGISTER, Workspace
from harld.workspace.releases import newest_release, require_same_uris
from harld.workspace.stages import Stages


def read_register(workspace: Workspace, settings: Settings) -> Register:
    newest = newest_release(workspace)
    if settings.ids and not settings.ids.is_file() and (settings.ids.exists() or not newest):
        problem = "there is no such file. Check --ids; to begin a register, make it an empty file."
        raise InputError(settings.ids, problem)
    # The release's copy covers a register that was lost, or that a kill left one release behind.
    copies = [newest.folder / REGISTER] if newest else []
    register = read_undamaged(copies + register_files(workspace, settings))
    if register.iris and not (settings.change_uris or settings.until):
        require_same_uris(register.iris, Iris.of(settings.base_uri, settings.namespace))
    return register


def register_files(workspace: Workspace, settings: RunSettings) -> list[Path]:
    """The publisher's copies of the register."""
    return [workspace.root / REGISTER, *filter(None, [settings.ids])]


def find_corrections(stages: Stages, named: Path | None) -> Corrections:
    """Those of the named file, or else the workspace's, or else the copy in the newest release."""
    if named and not named.is_file():
        raise InputError(named, "there is no such file. Check --corrections.")
    path = named or _kept_corrections(stages.workspace)
    stages.read([path] if path else [])
    return Corrections(read_corrections(path), path)


def _kept_corrections(workspace: Workspace) -> Path | None:
    if (own := workspace.root / CORRECTIONS).is_file():
        return own
    # A forgotten flag must not bring hidden senses back.
    release = newest_release(workspace)
    if release and (kept := release.folder / CORRECTIONS).is_file():
        progress.note(
            f"The corrections of release {release.number} are kept. To withdraw them, give "
            "--corrections a table with only its header."
        )
        return kept
    return None
