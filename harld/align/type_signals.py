"""The synsets that a sense may be a kind of, and the signals for and against each."""

import numpy as np
import polars as pl

from harld.align.graph import VERB
from harld.align.link_signals import sense_signals
from harld.align.profiles import Profile, Profiler
from harld.align.use_signals import UseComparer
from harld.core.matrices import (
    cells_at,
    dots,
    kept,
    row_maxima,
    row_numbers,
    row_sums,
    scale_columns,
    strongest,
    to_table,
    unit_rows,
)
from harld.core.network import Signals

# The network that also sees the uses can tell more candidates apart.
_CANDIDATES, _CANDIDATES_WITH_USES = 12, 24
# A synset's votes are (members + 0.3 * other words) * (its information content + 0.3), where each
# word votes for the near ancestors of its synsets.
_OTHER_WORDS, _CONTENT_OFFSET = 0.3, 0.3


def type_signals(
    profiler: Profiler, profile: Profile, uses: UseComparer | None
) -> tuple[pl.DataFrame, Signals]:
    """The candidates, as `row` of the profile and `synset`, and each signal's value for them.

    None says that a word is a name: WordNet's names are mostly people, and a corpus's are not.
    """
    graph, vocabulary = profiler.graph, profiler.vocabulary
    head = profiler.in_context(vocabulary.heads[profile.words], profile.members)
    bags = profile.bags | {"head": head}
    near = {name: bag.synsets @ graph.near for name, bag in bags.items()}
    votes = near["members"] + _OTHER_WORDS * (near["labels"] + near["listers"] + near["head"])
    votes = scale_columns(votes, graph.content + _CONTENT_OFFSET)
    part = vocabulary.part[profile.words][row_numbers(votes)]
    fits = (part == graph.part[votes.indices]) | (part < 0)
    votes = strongest(
        kept(votes, fits & (graph.children[votes.indices] > 0)),
        _CANDIDATES_WITH_USES if uses else _CANDIDATES,
    )
    candidates = to_table(votes, "row", "synset", "votes").drop("votes")
    rows, synsets = candidates["row"].to_numpy(), candidates["synset"].to_numpy()
    described = unit_rows(profile.members.synsets @ graph.glosses)
    signals = {
        "like_gloss": np.cbrt(dots(described, rows, graph.glosses[synsets])),
        "content": graph.content[synsets],
        "parent_content": graph.parent_content[synsets],
        "depth": np.log(np.diff(graph.steps.indptr)[synsets]),
        "children": np.log1p(graph.children[synsets]),
        "shallow": graph.near_descendants[synsets] / graph.descendants[synsets],
        "has_topic": graph.has_topic[synsets],
        "verb": graph.part[synsets] == VERB,
        "head_known": row_sums(head.synsets)[rows],
        "votes": np.cbrt(votes.data),
        "votes_of_best": votes.data / row_maxima(votes)[rows],
    }
    signals |= {name: values[rows] for name, values in sense_signals(profiler, profile).items()}
    for name, bag in bags.items():
        found = {
            "named": cells_at(bag.synsets, rows, synsets),
            "children": cells_at(bag.synsets @ graph.parents, rows, synsets),
            "near": cells_at(near[name], rows, synsets),
            "below": cells_at(bag.below, rows, synsets),
            "below_parent": dots(bag.below, rows, graph.parents[synsets]),
            "topic": bag.topics[rows, graph.topic[synsets]],
        }
        signals |= {f"{name}_{signal}": np.sqrt(values) for signal, values in found.items()}
    if uses:
        signals |= uses.signals(profile, candidates, {"hyponyms": graph.hyponyms[synsets]})
    return candidates, signals
