"""Running the stages of a build, or finding that an earlier build has."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, ParamSpec

from harld.core.checksums import fingerprint
from harld.workspace.atomic import replacing
from harld.workspace.code import code_fingerprint
from harld.workspace.folder import Workspace
from harld.workspace.inputs import InputFiles

P = ParamSpec("P")


@dataclass(frozen=True)
class Output:
    """The folder that a stage has filled. Its name stands for its contents."""

    folder: Path

    def digest(self) -> str:
        return self.folder.name


@dataclass
class Outputs:
    """Where a build has each kind of table. Which it has depends on its way in, and on `until`."""

    ranking: Output | None = None  # of the corpus's multiwords
    counts: Output | None = None
    hypernyms: Output | None = None
    uses: Output | None = None
    clustering: Output | None = None
    sense_counts: Output | None = None
    vectors: Output | None = None
    thesaurus: Output | None = None
    imported: Output | None = None  # another tool's senses, not yet labelled
    found: Output | None = None  # all senses, of which `inventory` has those that are published
    inventory: Output | None = None
    definitions: Output | None = None  # the vectors of the lexicons' synsets
    alignment: Output | None = None


class Stages:
    """The stages of one build, and the input files that they read."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.used: set[Output] = set()
        self.inputs: list[InputFiles] = []

    def read(self, paths: Iterable[Path]) -> InputFiles:
        """Note files as inputs of the build. No stage finishes once one of them has changed."""
        self.inputs.append(InputFiles.of(paths))
        return self.inputs[-1]

    def run(
        self,
        name: str,
        make: Callable[Concatenate[Path, P], None],
        *inputs: P.args,
        **how: P.kwargs,
    ) -> Output:
        """The folder that `make(folder, *inputs, **how)` fills, unless an earlier build has.

        The folder is named after `inputs`, and after their code and that of `make`. So a stage
        can't depend on anything that its name leaves out. `how` is for what never changes a result,
        such as `jobs`.
        """
        code = [code_fingerprint(one.__module__) for one in (make, *map(type, inputs))]
        key = fingerprint(code, make.__name__, inputs)
        output = Output(self.workspace.stages / f"{name}-{key}")
        if not output.folder.is_dir():
            with replacing(output.folder) as draft:
                draft.mkdir()
                make(draft, *inputs, **how)
                for files in self.inputs:
                    files.require_unchanged()
        self.used.add(output)
        return output
