"""Finished builds: their tables and their settings, always both of one build."""

import dataclasses
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import msgspec

from harld.core.errors import DamageError, HarldError
from harld.core.settings import Choice, Settings
from harld.workspace.atomic import read_json
from harld.workspace.folder import Workspace
from harld.workspace.integrity import verify
from harld.workspace.releases import Release, all_releases, find_live, newest_release
from harld.workspace.stages import Outputs, Stages

_WITH_ENCODER = "from text or CoNLL-U, with an encoder"


class NotBuiltError(HarldError):
    """A build lacks the tables that were asked for."""


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is saved of a build. Its tables' folders are relative to the workspace."""

    settings: dict[str, Any] = {}
    # The settings that the publisher chose, as later builds take them over. Older records lack it.
    chosen: dict[str, Any] | None = None
    stages: list[str] = []  # the names of all that it used
    inputs: list[str] = []  # the names of the files that it read
    parser: str | None = None  # what the names of its parsed shards start with
    ranking: str | None = None
    counts: str | None = None
    hypernyms: str | None = None
    uses: str | None = None
    clustering: str | None = None
    sense_counts: str | None = None
    thesaurus: str | None = None
    found: str | None = None
    inventory: str | None = None
    definitions: str | None = None
    alignment: str | None = None

    @classmethod
    def of(cls, stages: Stages, outputs: Outputs, choice: Choice, parser: str | None) -> Self:
        root = stages.workspace.root
        folders = {
            name: output.folder.relative_to(root).as_posix()
            for name, output in vars(outputs).items()
            if output and name in cls.__struct_fields__
        }
        inputs = sorted({path.name for files in stages.inputs for path in files.paths})
        used = sorted(output.folder.name for output in stages.used)
        return cls(
            dataclasses.asdict(choice.settings), choice.lasting, used, inputs, parser, **folders
        )


@dataclasses.dataclass(frozen=True)
class Build:
    """A finished build. Asking for tables that it lacks raises `NotBuiltError`.

    If it was published, its senses and links are those of its `release`.
    """

    workspace: Workspace
    record: Record
    release: Release | None = None

    @cached_property
    def settings(self) -> Settings:
        return Settings.from_saved(self.record.settings)

    def find(self, recorded: str | None) -> Path | None:
        """One of the record's folders, unless it has been pruned."""
        folder = self.workspace.root / recorded if recorded else None
        return folder if folder and folder.is_dir() else None

    @property
    def counts(self) -> Path:
        return self._required(self.record.counts, "counts", "from text, CoNLL-U or counts")

    @property
    def hypernyms(self) -> Path:
        return self._required(self.record.hypernyms, "hypernyms", "from text, or with --hypernyms")

    @property
    def thesaurus(self) -> Path:
        how = "from text or counts, with --until thesaurus or later"
        return self._required(self.record.thesaurus, "thesaurus", how)

    @property
    def uses(self) -> Path:
        return self._required(self.record.uses, "uses", _WITH_ENCODER)

    @property
    def clustering(self) -> Path:
        return self._required(self.record.clustering, "clustered uses", _WITH_ENCODER)

    @property
    def sense_counts(self) -> Path:
        return self._required(self.record.sense_counts, "counts of senses", _WITH_ENCODER)

    @property
    def definitions(self) -> Path:
        how = "with --until links, or to the end"
        return self._required(self.record.definitions, "vectors of synsets", how)

    @property
    def inventory(self) -> Path:
        if self.release:
            return self.release.tables
        return self._required(self.record.inventory, "inventory", "with --until senses or later")

    @property
    def alignment(self) -> Path:
        if self.release:
            return self.release.tables
        return self._required(
            self.record.alignment, "alignment", "with --until links, or to the end"
        )

    @property
    def is_linked(self) -> bool:
        return bool(self.release or self.find(self.record.alignment))

    def _required(self, recorded: str | None, name: str, how: str) -> Path:
        if folder := self.find(recorded):
            return folder
        where = f"Release {self.release.number} of " if self.release else ""
        raise NotBuiltError(f"{where}{self.workspace.root} has no {name}. Build it {how}.")


def last_record(workspace: Workspace) -> Record:
    """That of the last build that finished, or else the newest release's. It may be empty."""
    releases = reversed(all_releases(workspace))
    for path in (workspace.record_path, *(release.record_path for release in releases)):
        with suppress(DamageError):
            return read_json(path, Record)
    return Record()


def current_build(root: Path | str, with_senses: bool = False) -> Build:
    """The build of the live release, unless a later one was stopped by --until.

    `with_senses` passes over a later one that stopped before it had any.
    """
    workspace = Workspace.open(root)
    last, live = Build(workspace, last_record(workspace)), find_live(workspace)
    is_preview = last.settings.until and (last.find(last.record.inventory) or not with_senses)
    if is_preview or not live:
        return last
    verify(live, "tables")
    return Build(workspace, _record_of(live, last), live)


def _record_of(release: Release, last: Build) -> Record:
    if release.record_path.is_file():
        return read_json(release.record_path, Record)
    # The first releases of format 1 have no record. Only the newest can be the last build's.
    is_last = release == newest_release(last.workspace) and not last.settings.until
    return last.record if is_last else Record(settings=release.manifest.settings)


def unused_by_last_build(workspace: Workspace) -> list[Path]:
    """The stages and vectors that the last build didn't use, and other parsers' parses."""
    from harld.core.uses import Uses  # Polars is slow to load, and other callers don't need it

    record = last_record(workspace)
    if not record.stages:
        return []
    stages = [path for path in workspace.stages.glob("[!.]*") if path.name not in record.stages]
    shards = workspace.parsed.glob("[!.]*") if record.parser else ()
    parses = [path for path in shards if not path.name.startswith(f"{record.parser}-")]
    sample = Build(workspace, record).find(record.uses)
    used = set(Uses.load(sample, "pieces").pieces["name"]) if sample else set()
    vectors = [path for path in workspace.encoded.glob("[!.]*") if path.name not in used]
    return sorted(stages + parses + vectors)
