"""Scoring taxonomies against a gold one, beside the baselines."""

from collections.abc import Iterable
from itertools import dropwhile
from pathlib import Path

import numpy as np

from harld.core.checks import Count, Positive, checking_limits
from harld.core.errors import HarldError, InputError
from harld.evaluate.figures import Figure, mean
from harld.evaluate.subtrees import as_domain, draw_subtrees
from harld.evaluate.taxonomy_scores import score
from harld.hierarchy.graphs import ancestors, taxonomy_of
from harld.lexicon.induced import Resource
from harld.lexicon.model import Lexicon, embedded_wordnet, lookup_key
from harld.taxonomies.induce import Edge, induce
from harld.taxonomies.terms import read_cells, read_terms

_HEADINGS = ("hypernym", "parent", "broader")


def read_edges(path: Path) -> list[Edge]:
    """Rows of `id<TAB>term<TAB>hypernym`. The id may be missing; a title or header is skipped."""
    rows = list(read_cells(path))
    rows = list(dropwhile(lambda row: len(row[1]) == 1, rows)) or rows
    top = [n for n, (_, cells) in enumerate(rows[:5]) if cells[-1].lower() in _HEADINGS]
    rows = rows[top[0] + 1 :] if top else rows
    for number, cells in rows:
        if len(cells) not in (2, 3) or (len(cells) == 2 and cells[0].isdigit()):
            problem = "the row must be id<TAB>term<TAB>hypernym. Mend it, or delete it."
            raise InputError(path, problem, number)
    if not rows:
        raise InputError(path, "it holds no edges. Give rows of id<TAB>term<TAB>hypernym.")
    return [(cells[-2], cells[-1]) for _, cells in rows]


def evaluate_taxonomy(
    gold: Path | str,
    root: str,
    outputs: Iterable[Path | str] = (),
    workspace: Path | str | None = None,
    terms: Path | str | None = None,
) -> list[Figure]:
    """Score taxonomies against a gold one, beside the baselines.

    Args:
        gold: The right taxonomy, in rows of `id<TAB>term<TAB>hypernym`.
        root: Its top term.
        outputs: Other systems' taxonomies, in the same form.
        workspace: If given, harld induces a taxonomy too, with and without these senses.
        terms: A file of the terms to arrange. By default they are the gold's.

    Returns:
        Each system's edge precision, recall and F1, and Cumulative Fowlkes & Mallows.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("gold.taxo").write_text("0\\tcheese\\tfood\\n1\\tcheddar\\tcheese")
        >>> figures = harld.evaluate_taxonomy("gold.taxo", "food")
        >>> {figure.system: figure.value for figure in figures if figure.measure == "edge F1"}
        {'flat': 0.5, 'substring': 0.5, 'WordNet only': 1.0}
    """
    right = read_edges(Path(gold))
    if root.lower() not in {hypernym.lower() for _, hypernym in right}:
        raise HarldError(f"{root} is no hypernym in {gold}. Give its top term as --root.")
    listed = read_terms(Path(terms)) if terms else sorted({t for edge in right for t in edge})
    resource = Resource.open(workspace) if workspace else None
    systems = _systems(resource, resource.wordnet if resource else embedded_wordnet(), listed, root)
    systems |= {str(path): read_edges(Path(path)) for path in outputs}
    test = Path(gold).name
    return [f for name, edges in systems.items() for f in score(test, name, edges, right, root)]


@checking_limits
def evaluate_subtrees(workspace: Path | str, count: Positive = 10, seed: Count = 1) -> list[Figure]:
    """Score taxonomy induction on WordNet subtrees that are partly hidden from it.

    Args:
        workspace: The folder that a build wrote.
        count: The most subtrees to draw.
        seed: Draws other subtrees. The weights were fitted on those of seed 0.

    Returns:
        The mean scores of harld and of the baselines.

    Example:
        >>> figures = harld.evaluate_subtrees("demo", count=1)
        >>> [figure.measure for figure in figures if figure.system == "harld"]
        ['edge precision', 'edge recall', 'edge F1', 'CF&M']
    """
    resource = Resource.open(workspace)
    values: dict[tuple[str, str], list] = {}
    for number, subtree in enumerate(draw_subtrees(embedded_wordnet(), count, seed)):
        wordnet, right, root = as_domain(embedded_wordnet(), subtree, seed + number)
        for name, edges in _systems(resource, wordnet, [t for t, _ in right], root).items():
            for figure in score("", name, edges, right, root):
                values.setdefault((figure.measure, name), []).append(figure.value)
    return [mean("WordNet subtrees", *key, samples) for key, samples in values.items()]


def _systems(
    resource: Resource | None, wordnet: Lexicon, terms: list[str], root: str
) -> dict[str, list[Edge]]:
    below = sorted({term.lower() for term in terms} - {root.lower()})
    systems = {
        "flat": [(term, root) for term in below],
        "substring": _by_substring(below, root.lower()),
        "WordNet only": _by_wordnet(wordnet, below, root.lower()),
    }
    if resource:
        systems["without induced senses"] = induce(Resource(), wordnet, terms, root).edges
        found = induce(resource, wordnet, terms, root)
        systems |= {"harld, all attached": found.attached().edges, "harld": found.edges}
    return systems


def _by_substring(terms: list[str], root: str) -> list[Edge]:
    """Each term under the longest term that it ends with, or else under the root."""
    known = {*terms, root}
    return [
        (term, next((term[n:] for n in range(1, len(term) - 2) if term[n:] in known), root))
        for term in terms
    ]


def _by_wordnet(wordnet: Lexicon, terms: list[str], root: str) -> list[Edge]:
    """Each term under the nearest term over any of its noun synsets, or else under the root."""
    nouns = wordnet.senses.join(wordnet.synsets.filter(part="n"), on="synset", how="semi")
    nouns = nouns.select("synset", lookup_key()).filter(lookup_key().is_in([*terms, root]))
    nouns = nouns.sort("lemma", "synset")
    names: dict[int, str] = {}
    for synset, lemma in nouns.iter_rows():
        names.setdefault(synset, lemma)
    steps = ancestors(taxonomy_of(wordnet), nouns["synset"].to_numpy()).tocoo()
    nearest: dict[str, str] = {}
    for cell in np.lexsort((steps.col, steps.data)):
        term, hypernym = nouns["lemma"][int(steps.row[cell])], names.get(steps.col[cell])
        if hypernym and hypernym != term:
            nearest.setdefault(term, hypernym)
    return [(term, nearest.get(term, root)) for term in terms]
