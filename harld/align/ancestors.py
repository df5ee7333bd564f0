"""The chance that a synset lies above a sense, whichever of its meanings the sense has."""

import numpy as np
import polars as pl

from harld.align.graph import Graph
from harld.align.profiles import Bag, Profile
from harld.core.matrices import cells_at, row_numbers, row_sums
from harld.core.tables import is_name
from harld.lexicon.counterparts import PERSON, counterparts, neutral_synsets, wordnet_synsets
from harld.lexicon.taxonomy import ITSELF

_LEAST_CONFIDENCE, _DOUBTFUL = 0.1, 0.5
LEAST_CONTENT = 0.2  # of a class: that of "person" is enough, and that of "organism" is not
# Of the weight of a sense's words: the part that the lexicon must know for them to have a say, and
# the part of that which must lie under a class.
_LEAST_KNOWN, _LEAST_SUPPORT = 0.3, 0.25


def ancestor_chances(
    graph: Graph,
    links: pl.DataFrame,
    types: pl.DataFrame,
    words: pl.DataFrame,
    is_linked: np.ndarray,
) -> pl.DataFrame:
    """From the chances of some senses' links and types, those of their ancestors.

    All three have `row`, `synset` and `confidence`. `words` has each row's word.

        P(a is above) = the sum of P(link to s) over the synsets s below a + P(no link) * P(type a)

    A synset is as likely a type as the likeliest type at or below it.
    """
    keys, confidence = ["row", "synset"], pl.col("confidence")
    by_links = _above(graph, links).filter(pl.col("steps") > ITSELF)
    by_types = _above(graph, types).group_by(keys).agg(confidence.max())
    neutral = neutral_synsets(graph.lexicon)
    is_fair = ~pl.lit(words.select(is_name()).to_series()).gather("row") | pl.col("synset").is_in(
        neutral.implode()
    )
    unlinked = pl.lit(no_link_chances(links, len(words))).gather("row")
    is_person = pl.col("synset").is_in(
        counterparts(graph.lexicon, wordnet_synsets([PERSON])).implode()
    )
    # Initials and acronyms stand among people's names, but are seldom people.
    is_short = is_name() & pl.col("lemma").str.contains(r"^[\p{Lu}\d. ]+\p{Ll}?\.?$")
    is_fair &= ~(is_person & pl.lit(words.select(is_short).to_series()).gather("row"))
    by_types = by_types.filter(is_fair).with_columns(confidence * unlinked)
    by_links = by_links.filter(is_fair | pl.lit(is_linked).gather("row"))
    # Whole numbers add up the same in any order.
    total = (confidence * 2**30).cast(pl.Int64).sum() / 2**30
    found = pl.concat([by_links.drop("steps"), by_types]).group_by(keys).agg(total)
    return found.filter(confidence >= _LEAST_CONFIDENCE).sort(keys)


def borne_out(ancestors: pl.DataFrame, profile: Profile, is_guessed: np.ndarray) -> pl.DataFrame:
    """The ancestors, of which those that a sense's own words speak against are doubtful.

    The networks lean on what a lemma usually means, and a lexicon's names are mostly people. So
    "child" beside "node" and "subtree" would be a person, and so would IBM. The patterns have a
    say only where a row `is_guessed` in that way, with no asserted link.
    """
    rows, synsets = (ancestors[name].to_numpy() for name in ("row", "synset"))

    def against(bag: Bag) -> pl.Series:
        """Whether the lexicon knows enough of the bag's words, and few lie under the ancestor."""
        known = row_sums(bag.synsets)[rows]
        below = cells_at(bag.below, rows, synsets)
        return pl.Series((known >= _LEAST_KNOWN) & (below < _LEAST_SUPPORT * known))

    is_class = profile.members.graph.content[synsets] >= LEAST_CONTENT
    judged = ancestors.with_columns(
        is_likely=pl.lit(is_class) & (pl.col("confidence") > _DOUBTFUL),
        members_object=against(profile.members),
        patterns_object=against(profile.labels) & pl.Series(is_guessed[rows]),
    )
    is_doubted = pl.col("is_likely").any() & pl.col("members_object").filter("is_likely").all()
    has_support = ~is_doubted.over("row")
    is_fair = has_support & ~pl.col("patterns_object")
    doubtful = pl.col("confidence").clip(upper_bound=_DOUBTFUL)
    return judged.select("row", "synset", pl.when(is_fair).then("confidence").otherwise(doubtful))


def no_link_chances(links: pl.DataFrame, rows: int) -> np.ndarray:
    """For each row, the chance that none of its lemma's synsets is meant."""
    return np.asarray(1 - np.bincount(links["row"], links["confidence"], rows)).clip(0, 1)


def _above(graph: Graph, matches: pl.DataFrame) -> pl.DataFrame:
    """Each match once for each synset at or above its own, with the `steps` up to that."""
    steps = graph.steps[matches["synset"].to_numpy()]
    rows = matches.select("row", "confidence")[row_numbers(steps)]
    return rows.select(
        pl.col("row").cast(pl.UInt32),
        synset=pl.Series(steps.indices, dtype=pl.UInt32),
        confidence=pl.col("confidence").cast(pl.Float64),
        steps=steps.data,
    )
