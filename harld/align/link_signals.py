"""The signals for and against linking a sense to each synset that has its lemma."""

import numpy as np
import polars as pl

from harld.align.graph import VERB
from harld.align.profiles import Bag, Profile, Profiler
from harld.align.use_signals import VIEWS, UseComparer
from harld.core.matrices import cells_under, dots, row_maxima, row_sums, unit_rows
from harld.core.network import Signals
from harld.lexicon.taxonomy import ITSELF, PARENT

# These signals are also given as a candidate's distance behind the best of its rivals.
_CONTESTED = (
    *("members_resnik", "members_resnik_of_few", "members_topic", "members_like_gloss"),
    *("members_like_wider_gloss", "members_in_wider_gloss", "members_like_surroundings"),
    *(f"{view}_like_{text}" for view in VIEWS for text in ("definition", "relatives")),
)


def link_candidates(profiler: Profiler, profile: Profile) -> pl.DataFrame:
    """Each `row` of the profile with each `synset` of its lemma, in order."""
    senses = pl.DataFrame({"word": profile.words}).with_row_index("row")
    return senses.join(profiler.vocabulary.listed, on="word").sort("row", "synset")


def link_signals(
    profiler: Profiler, profile: Profile, candidates: pl.DataFrame, uses: UseComparer | None
) -> Signals:
    """How well each candidate fits its sense, whichever its rivals are.

    Returns one array a signal, each with one value for each row of `candidates`.
    """
    graph, vocabulary = profiler.graph, profiler.vocabulary
    rows, synsets, words = (candidates[name].to_numpy() for name in ("row", "synset", "word"))
    signals = {
        "content": graph.content[synsets],
        "parent_content": graph.parent_content[synsets],
        "has_parent": np.diff(graph.parents.indptr)[synsets] > 0,
        "relations": np.log1p(np.diff(graph.related.indptr)[synsets]),
        "has_gloss": graph.has_gloss[synsets],
        "has_topic": graph.has_topic[synsets],
        "verb": graph.part[synsets] == VERB,
        "modifier": graph.part[synsets] > VERB,
        "capital": candidates["listed_capital"].to_numpy(),
        "name": vocabulary.capital[words],
        "phrase": vocabulary.words["key"].gather(words).str.contains(" ").to_numpy(),
        "capitals": (profile.members.words @ vocabulary.capital)[rows],
    }
    signals |= {name: values[rows] for name, values in sense_signals(profiler, profile).items()}
    glosses, wider = graph.glosses[synsets], graph.wider_glosses(synsets)
    related, members = graph.related[synsets], profile.members.synsets
    for name, bag in profile.bags.items():
        terms = bag.words @ vocabulary.terms
        found = _taxonomy(bag, rows, synsets) | {
            "in_gloss": dots(terms, rows, glosses),
            "in_wider_gloss": dots(terms, rows, wider),
            "related": dots(bag.synsets, rows, related),
        }
        signals |= {f"{name}_{signal}": np.cbrt(values) for signal, values in found.items()}
    described, around = unit_rows(members @ graph.glosses), unit_rows(members @ graph.surroundings)
    likenesses = {
        "gloss": dots(described, rows, glosses),
        "wider_gloss": dots(described, rows, wider),
        "surroundings": dots(around, rows, graph.surroundings[synsets]),
    }
    signals |= {f"members_like_{name}": np.cbrt(v) for name, v in likenesses.items()}
    if uses:
        signals |= uses.signals(profile, candidates, {"relatives": graph.around[synsets]})
    return signals


def rivalry_signals(candidates: pl.DataFrame, signals: Signals) -> Signals:
    """Compare each candidate synset with the other candidates for the same sense."""
    use = pl.col("count") + 1
    contested = {
        name.removeprefix("members_"): signals[name] for name in _CONTESTED if name in signals
    }
    comparisons = candidates.with_columns(**contested).select(
        *((pl.max(name).over("row") - pl.col(name)).alias(f"behind_{name}") for name in contested),
        first=1 / pl.col("rank").rank().over("row", "part", "other_case"),
        use=use.log(),
        use_share=(use / use.sum().over("row")).log(),
        rivals=pl.len().over("row").log(),
    )
    return {column.name: column.to_numpy() for column in comparisons}


def sense_signals(profiler: Profiler, profile: Profile) -> Signals:
    """How much is known of each sense, and how well its words agree with each other."""
    graph, vocabulary, members = profiler.graph, profiler.vocabulary, profile.members
    below = members.below
    return {
        "untagged": vocabulary.part[profile.words] < 0,
        "members": np.log1p(np.diff(members.words.indptr)),
        "listers": np.log1p(np.diff(profile.listers.words.indptr)),
        **{f"{name}_known": row_sums(bag.synsets) for name, bag in profile.bags.items()},
        "agreement": np.cbrt(row_sums(below, below.data**2 * graph.gain[below.indices])),
        "best_class": np.cbrt(row_maxima(below, below.data * graph.content[below.indices] ** 2)),
        "best_topic": members.topics.max(axis=1),
    }


def _taxonomy(bag: Bag, rows: np.ndarray, synsets: np.ndarray) -> Signals:
    """How near the synsets of a sense's words are to each candidate in the taxonomy.

    For each candidate and each of its ancestors a, `below` is the weight of the words at or under
    a, and `named` that of the words that are a itself. Resnik's similarity to the words is the sum
    of below(a) * gain(a).
    """
    graph = bag.graph
    steps = graph.steps[synsets]
    content, gain = graph.content[steps.indices], graph.gain[steps.indices]
    below, named = cells_under(bag.below, rows, steps), cells_under(bag.synsets, rows, steps)
    return {
        "resnik": row_sums(steps, below * gain),
        "resnik_of_few": row_sums(steps, np.sqrt(below) * gain) ** 2,
        "best_class": row_maxima(steps, below * content**2),
        "hyponyms": row_sums(steps, below * (steps.data == ITSELF)),
        "siblings": row_maxima(steps, below * (steps.data == PARENT)),
        "cousins": row_maxima(steps, below * (steps.data == PARENT + 1)),
        "synonyms": row_sums(steps, named * (steps.data == ITSELF)),
        "ancestors": row_sums(steps, named * content * (steps.data > ITSELF)),
        "topic": bag.topics[rows, graph.topic[synsets]],
        "part": (bag.synsets @ graph.parts).toarray()[rows, graph.part[synsets]],
    }
