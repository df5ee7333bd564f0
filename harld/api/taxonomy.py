"""Arranging a domain's terms."""

from collections.abc import Iterable
from pathlib import Path

from harld.core.settings import choose
from harld.lexicon.induced import Resource
from harld.taxonomies.induce import Taxonomy, induce
from harld.taxonomies.terms import read_terms


def taxonomy(
    workspace: Path | str,
    terms: Path | str | Iterable[str],
    root: str,
    encoding: str = "utf-8",
    attach_unplaced: bool = False,
) -> list[tuple[str, str]]:
    """Arrange terms in a tree, by their spelling, by WordNet and by the workspace's senses.

    Args:
        workspace: The folder that a build wrote.
        terms: The terms, or a file with one a line.
        root: The term at the top.
        encoding: That of the file.
        attach_unplaced: Put the terms for which no parent is likely under the root.

    Returns:
        Each term that could be placed, with its hypernym among the terms.

    Example:
        >>> harld.taxonomy("demo", ["cheese", "cheddar", "goat cheese"], root="food")
        [('cheddar', 'cheese'), ('cheese', 'food'), ('goat cheese', 'cheese')]
    """
    return arranged(workspace, terms, root, encoding, attach_unplaced).edges


def arranged(
    workspace: Path | str,
    terms: Path | str | Iterable[str],
    root: str,
    encoding: str,
    attach_unplaced: bool,
) -> Taxonomy:
    resource, encoding = Resource.open(workspace), choose(encoding=encoding).encoding
    listed = read_terms(Path(terms), encoding) if isinstance(terms, Path | str) else terms
    found = induce(resource, resource.wordnet, listed, root)
    return found.attached() if attach_unplaced else found
