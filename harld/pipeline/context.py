"""What the stages of one build share."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from harld.settings import Settings
from harld.workspace import Workspace, checksum


@dataclasses.dataclass
class Build:
    workspace: Workspace
    settings: Settings
    # The folder that holds each kind of table: counts, hypernyms, thesaurus, inventory, alignment.
    outputs: dict[str, Path] = dataclasses.field(default_factory=dict)
    # The name and checksum of each input file, for the release's provenance.
    inputs: list[dict[str, str]] = dataclasses.field(default_factory=list)
    # The parsed corpus, if the build began with one. Calling it parses what is missing.
    shards: Callable[[], list[Path]] | None = None

    def stage(self, name: str, depends_on: list[object], make: Callable[[Path], None]) -> Path:
        """Run a stage unless it is finished. It depends on sections, checksums and `version`s."""
        self.outputs[name] = self.workspace.stage(name, depends_on, make)
        return self.outputs[name]

    def version(self, name: str) -> str | None:
        """Changes whenever that output does."""
        return self.outputs[name].name if name in self.outputs else None

    def register(self, files: list[Path]) -> list[str]:
        """Note files as inputs, and return their checksums."""
        sums = [checksum(path) for path in files]
        self.inputs += [{"name": p.name, "sha256": s} for p, s in zip(files, sums, strict=True)]
        return sums
