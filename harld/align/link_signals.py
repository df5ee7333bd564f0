"""The signals for and against linking a sense to each synset that has its lemma."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.align.network import Signals
from harld.align.profiles import Bag, Profile, Profiler
from harld.align.sparse import Cells, row_maxima, row_sums
from harld.matrices import row_lengths

# The signals of the members that are also given as the distance behind the best candidate.
_CONTESTED = ("resnik", "resnik_of_few", "topic", "like_gloss", "like_wider_gloss")
_CONTESTED += ("in_wider_gloss", "like_surroundings")


def link_candidates(profiler: Profiler, profile: Profile) -> pl.DataFrame:
    """Each `row` of the profile with each `synset` of its lemma, in order."""
    senses = pl.DataFrame({"word": profile.words}).with_row_index("row")
    return senses.join(profiler.vocabulary.listed, on="word").sort("row", "synset")


def link_signals(profiler: Profiler, profile: Profile, candidates: pl.DataFrame) -> Signals:
    """How well each candidate fits, whichever its rivals are."""
    graph = profiler.graph
    rows, synsets = candidates["row"].to_numpy(), candidates["synset"].to_numpy()
    signals = {
        "content": graph.content[synsets],
        "parent_content": graph.parent_content[synsets],
        "has_parent": np.diff(graph.parents.indptr)[synsets] > 0,
        "relations": np.log1p(np.diff(graph.related.indptr)[synsets]),
        "has_gloss": graph.has_gloss[synsets],
        "has_topic": graph.has_topic[synsets],
        "verb": graph.part[synsets] == 1,
        "modifier": graph.part[synsets] >= 2,
        "capital": candidates["listed_capital"].to_numpy(),
    }
    signals |= {name: values[rows] for name, values in sense_signals(profiler, profile).items()}
    glosses, wider = graph.glosses[synsets], graph.wider_glosses(synsets)
    for name, bag in profile.bags.items():
        terms = Cells(bag.words @ profiler.vocabulary.terms)
        like = _cosines(bag.synsets @ graph.glosses, rows, glosses, wider)
        around = _cosines(bag.synsets @ graph.surroundings, rows, graph.surroundings[synsets])
        found = _taxonomy(bag, rows, synsets) | {
            "in_gloss": terms.dot(rows, glosses),
            "in_wider_gloss": terms.dot(rows, wider),
            "like_gloss": like[0],
            "like_wider_gloss": like[1],
            "related": bag.synset_cells.dot(rows, graph.related[synsets]),
            "like_surroundings": around[0],
        }
        signals |= {f"{name}_{signal}": np.cbrt(values) for signal, values in found.items()}
    return signals


def rivalry_signals(candidates: pl.DataFrame, signals: Signals) -> Signals:
    """How each candidate stands among those of its `row`."""
    use = pl.col("count") + 1
    contested = {name: signals[f"members_{name}"] for name in _CONTESTED}
    standing = candidates.with_columns(**contested).select(
        *((pl.max(name).over("row") - pl.col(name)).alias(f"behind_{name}") for name in contested),
        first=1 / pl.col("rank").rank().over("row", "part", "other_case"),
        use=use.log(),
        use_share=(use / use.sum().over("row")).log(),
        rivals=pl.len().over("row").log(),
    )
    return {column.name: column.to_numpy() for column in standing}


def sense_signals(profiler: Profiler, profile: Profile) -> Signals:
    """What kind of sense each is, and how well its words agree with each other."""
    graph, vocabulary, members = profiler.graph, profiler.vocabulary, profile.members
    words, below = vocabulary.words[profile.words], members.below
    return {
        "name": vocabulary.capital[profile.words],
        "untagged": vocabulary.part[profile.words] < 0,
        "phrase": words["key"].str.contains(" ").to_numpy(),
        "capitals": members.words @ vocabulary.capital,
        "members": np.log1p(np.diff(members.words.indptr)),
        "listers": np.log1p(np.diff(profile.listers.words.indptr)),
        **{f"{name}_known": row_sums(bag.synsets) for name, bag in profile.bags.items()},
        "agreement": np.cbrt(row_sums(below, below.data**2 * graph.gain[below.indices])),
        "best_class": np.cbrt(row_maxima(below, below.data * graph.content[below.indices] ** 2)),
        "best_topic": members.topics.max(axis=1),
    }


def _cosines(senses: csr_array, rows: np.ndarray, *unit_rows: csr_array) -> list[np.ndarray]:
    cells, lengths = Cells(senses), row_lengths(senses)[rows].clip(1e-9)
    return [cells.dot(rows, other) / lengths for other in unit_rows]


def _taxonomy(bag: Bag, rows: np.ndarray, synsets: np.ndarray) -> Signals:
    graph = bag.graph
    steps = graph.steps[synsets]
    content, gain = graph.content[steps.indices], graph.gain[steps.indices]
    below, named = bag.below_cells.under(rows, steps), bag.synset_cells.under(rows, steps)
    return {
        "resnik": row_sums(steps, below * gain),
        "resnik_of_few": row_sums(steps, np.sqrt(below) * gain) ** 2,
        "best_class": row_maxima(steps, below * content**2),
        "hyponyms": row_sums(steps, below * (steps.data == 1)),
        "siblings": row_maxima(steps, below * (steps.data == 2)),
        "cousins": row_maxima(steps, below * (steps.data == 3)),
        "synonyms": row_sums(steps, named * (steps.data == 1)),
        "ancestors": row_sums(steps, named * content * (steps.data > 1)),
        "topic": bag.topics[rows, graph.topic[synsets]],
        "part": (bag.synsets @ graph.parts).toarray()[rows, graph.part[synsets]],
    }
