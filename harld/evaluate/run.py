"""Running every test that a workspace allows."""

from collections.abc import Iterable
from pathlib import Path

from harld.core import progress
from harld.core.checks import Count, Seed, checking_limits
from harld.core.errors import HarldError
from harld.evaluate import classes, coverage, linking, pseudo_words, structure, thesaurus, typing
from harld.evaluate.figures import Figure
from harld.evaluate.subject import Subject
from harld.workspace.builds import NotBuiltError, current_build

TESTS = {
    "structure": structure.measure,
    "thesaurus": thesaurus.measure,
    "pseudo-words": pseudo_words.measure,
    "coverage": coverage.measure,
    "linking": linking.measure,
    "typing": typing.measure,
    "classes": classes.measure,
}


@checking_limits
def evaluate_workspace(
    workspace: Path | str, tests: Iterable[str] = (), seed: Seed = 0, jobs: Count = 0
) -> list[Figure]:
    """Measure a workspace's quality, with no labelled data.

    Args:
        workspace: The folder that a build wrote. Its live release is measured, with that release's
            own settings and lexicons, unless a later build was stopped by `until`.
        tests: Some of structure, thesaurus, pseudo-words, coverage, linking, typing and classes. By
            default, all that the workspace allows.
        seed: Draws other cases.
        jobs: Cores to use; 0 is all.

    Returns:
        The figures of harld, and those of the baselines beside them.

    Example:
        >>> first = harld.evaluate_workspace("demo", ["structure"])[0]
        >>> first.measure, first.value
        ('words', 3400)
    """
    chosen = list(dict.fromkeys([tests] if isinstance(tests, str) else tests))
    if unknown := [name for name in chosen if name not in TESTS]:
        raise HarldError(f"There is no test {unknown[0]}. Choose from {', '.join(TESTS)}.")
    subject = Subject(current_build(workspace), seed, jobs)
    figures: list[Figure] = []
    for name in chosen or TESTS:
        try:
            figures += TESTS[name](subject)
        except NotBuiltError as error:
            if chosen:
                raise
            progress.note(f"The {name} test is left out: {error}")
    if not figures:
        raise HarldError(
            f"{workspace} has nothing to measure. Build it to --until senses or later."
        )
    return figures
