"""Arranging a domain's terms."""

from collections.abc import Iterable
from pathlib import Path

from harld.core.settings import choose
from harld.lexicon.induced import Resource
from harld.taxonomies.induce import induce
from harld.taxonomies.terms import read_terms


def taxonomy(
    workspace: Path | str, terms: Path | str | Iterable[str], root: str, encoding: str = "utf-8"
) -> list[tuple[str, str]]:
    """Arrange terms in a tree, by their spelling, by WordNet and by the workspace's senses.

    Args:
        workspace: The folder that a build wrote.
        terms: The terms, or a file with one a line.
        root: The term at the top.
        encoding: That of the file.

    Returns:
        Each term but the root, with its hypernym among the terms.

    Example:
        >>> harld.taxonomy("demo", ["cheese", "cheddar", "goat cheese"], root="food")
        [('cheddar', 'cheese'), ('cheese', 'food'), ('goat cheese', 'cheese')]
    """
    resource, encoding = Resource.open(workspace), choose(encoding=encoding).encoding
    listed = read_terms(Path(terms), encoding) if isinstance(terms, Path | str) else terms
    return induce(resource, resource.wordnet, listed, root)
