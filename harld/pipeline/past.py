"""What a build takes over from earlier releases, and from the lexicographer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.core.errors import InputError
from harld.core.iris import Iris
from harld.core.tables import Alignment, Inventory
from harld.identity.corrections import read_corrections
from harld.identity.edition import Edition, make_edition
from harld.identity.register import Register, read_registers
from harld.pipeline.additions import with_additions
from harld.pipeline.context import Build
from harld.pipeline.corrections import corrections_file, with_synsets
from harld.workspace.folder import REGISTER
from harld.workspace.releases import newest_release, require_same_uris


@dataclass(frozen=True)
class Past:
    register: Register
    corrections: pl.DataFrame
    corrections_file: Path | None

    @property
    def corrections_version(self) -> object:
        return self.corrections.drop("file").rows()


def read_past(build: Build) -> Past:
    """Called before any long stage, so that a mistake here costs no time."""
    settings, newest = build.settings, newest_release(build.workspace)
    if settings.ids and not settings.ids.is_file() and (settings.ids.exists() or not newest):
        problem = "there is no such file. Check --ids; to begin a register, make it an empty file."
        raise InputError(settings.ids, problem)
    # The release's copy covers a register that was lost, or that a kill left one release behind.
    copies = [newest.folder / REGISTER] if newest else []
    register = read_registers(copies + register_files(build))
    if register.iris and not (settings.change_uris or settings.until):
        require_same_uris(register.iris, Iris.of(settings.base_uri, settings.namespace))
    path = corrections_file(build)
    if path:
        build.register([path])
    return Past(register, read_corrections(path), path)


def register_files(build: Build) -> list[Path]:
    """The publisher's copies of the register."""
    return [build.workspace.root / REGISTER, *filter(None, [build.settings.ids])]


def edition_of(
    build: Build, past: Past, find_images: Callable[[Inventory], pl.DataFrame] | None = None
) -> Edition:
    linked = build.outputs.get("alignment")
    alignment = Alignment.load(linked) if linked else Alignment()
    corrections, alignment = with_synsets(build, past.corrections, alignment)
    return make_edition(
        with_additions(build), alignment, past.register, corrections, find_images, build.settings
    )


def make_preview(build: Build, past: Past) -> None:
    """Give a build that stops early the numbers and corrections that it would be published with."""

    def make(folder: Path) -> None:
        contents = edition_of(build, past).contents
        contents.inventory.save(folder)
        contents.alignment.save(folder)

    if past.register.release or len(past.corrections):
        kinds = [kind for kind in ("inventory", "alignment") if kind in build.outputs]
        versions = [*map(build.version, kinds), past.register.digest(), past.corrections_version]
        build.outputs |= dict.fromkeys(kinds, build.stage("preview", versions, make))
