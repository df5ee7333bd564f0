"""Running every test that a workspace allows."""

from collections.abc import Iterable
from pathlib import Path

from harld.core import progress
from harld.core.errors import HarldError
from harld.evaluate import coverage, linking, pseudo_words, structure, thesaurus, typing
from harld.evaluate.figures import Figure
from harld.evaluate.subject import Subject, UntestableError
from harld.workspace.folder import Workspace

TESTS = {
    "structure": structure.measure,
    "thesaurus": thesaurus.measure,
    "pseudo-words": pseudo_words.measure,
    "coverage": coverage.measure,
    "linking": linking.measure,
    "typing": typing.measure,
}


def evaluate_workspace(
    workspace: Path | str, tests: Iterable[str] = (), seed: int = 0, jobs: int = 0
) -> list[Figure]:
    """Measure a workspace with no labelled data: by the named `TESTS`, or all that it allows."""
    chosen = list(dict.fromkeys([tests] if isinstance(tests, str) else tests))
    if unknown := [name for name in chosen if name not in TESTS]:
        raise HarldError(f"There is no test {unknown[0]}. Choose from {', '.join(TESTS)}.")
    subject = Subject(Workspace.open(workspace), seed, jobs)
    figures: list[Figure] = []
    for name in chosen or TESTS:
        try:
            figures += TESTS[name](subject)
        except UntestableError as error:
            if chosen:
                raise
            progress.note(f"The {name} test is left out: {error}")
    if not figures:
        raise HarldError(
            f"{workspace} has nothing to measure. Build it to --until senses or later."
        )
    return figures
