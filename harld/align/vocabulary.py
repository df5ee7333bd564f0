"""An inventory's words, looked up in a lexicon."""

import numpy as np
import polars as pl

from harld.align.graph import PARTS, Graph
from harld.core.languages import language, primary_subtag
from harld.core.matrices import row_maxima, row_sums, scale_rows, strongest, to_matrix
from harld.lexicon.model import PART_OF_TAG, lookup_key

# How much less a reading counts if only one of the word and the lexicon's lemma has a capital.
_OTHER_CASE = 0.15
_READINGS = 8
_HEAD = r"^(?:.*? )??([^ ]+)(?: (?:of|for|in|on) .*)?$"


def _is_capital() -> pl.Expr:
    return pl.col("lemma").str.contains(r"^\P{L}*\p{Lu}")


def _singular() -> pl.Expr:
    """Each `key` without its English plural ending, if it has one."""
    key = pl.col("key")
    stems = (
        pl.when(key.str.ends_with(ending)).then(key.str.strip_suffix(ending) + replacement)
        for ending, replacement, _ in language("en").untagged_inflections
    )
    return pl.coalesce(*stems, key)


class Vocabulary:
    """The words, followed by the heads of those that are English phrases."""

    def __init__(self, words: pl.DataFrame, graph: Graph) -> None:
        is_english = primary_subtag(graph.lexicon.about["language"].item() or "") == "en"
        words = words.select("lemma", "pos", key=lookup_key(), capital=_is_capital())
        self.has_capitals = bool(words["capital"].any())
        words = words.with_columns(pl.col("capital") | (pl.col("pos") == "NP"))
        is_phrase = pl.col("key").str.contains(" ") & pl.col("pos").is_in(["NN", "NP", ""])
        head = pl.when(is_phrase & is_english).then(pl.col("key").str.extract(_HEAD))
        heads = words.select(head=head).with_row_index("word").drop_nulls()
        added = heads.select(key=pl.col("head").unique().sort())
        added = added.select(lemma="key", pos=pl.lit("NN"), key="key", capital=False)
        self.words = pl.concat([words, added]).with_row_index("word")
        size = len(self.words)
        head_ids = heads["head"].rank("dense") + len(words) - 1
        self.heads = to_matrix(heads["word"], head_ids, None, (size, size))
        self.key = self.words["key"].rank("dense").to_numpy()
        parts = {tag: PARTS.index(part) for tag, part in PART_OF_TAG.items()}
        self.part = self.words["pos"].replace_strict(parts, default=-1).to_numpy()
        self.capital = self.words["capital"].to_numpy().astype(np.float32)

        self.listed = self._listed(self.words, graph)
        unlisted = self.words.join(self.listed, on="word", how="anti").filter(is_english)
        plurals = self._listed(unlisted.filter(pos="").with_columns(key=_singular()), graph)
        readings = pl.concat([self.listed, plurals])
        fit = pl.when("other_case").then(_OTHER_CASE).otherwise(1.0)
        readings = readings.with_columns(
            fit=fit, weight=fit * (pl.col("count") + 1).sqrt() / pl.col("rank").sqrt()
        )
        cells, shape = (readings["word"], readings["synset"]), (size, graph.size)
        weights = strongest(to_matrix(*cells, readings["weight"], shape), _READINGS)
        best_fit = row_maxima(to_matrix(*cells, readings["fit"], shape))
        # How likely each word is to mean each synset, before its neighbours are seen.
        self.readings = scale_rows(weights, row_sums(weights) / np.sqrt(best_fit.clip(1e-9)))

        terms = graph.terms.to_frame("key").with_row_index("term")
        named = self.words.join(terms, on="key")
        self.terms = to_matrix(named["word"], named["term"], None, (size, len(terms)))

    def _listed(self, words: pl.DataFrame, graph: Graph) -> pl.DataFrame:
        """Each `word` with each `synset` that has its lemma and part of speech."""
        senses = graph.lexicon.senses.select(
            "synset",
            pl.col("rank").fill_null(1).clip(1),
            pl.col("count").fill_null(0),
            key=lookup_key(),
            listed_capital=_is_capital(),
            part=pl.lit(graph.lexicon.synsets["part"]).gather("synset"),
        )
        part = pl.col("pos").replace_strict(PART_OF_TAG, default=pl.col("part"))
        pairs = words.join(senses, on="key").filter(part == pl.col("part"))
        other_case = (pl.col("capital") != pl.col("listed_capital")) & self.has_capitals
        return (
            pairs.with_columns(other_case=other_case)
            .sort("word", "synset", "other_case", "rank")
            .unique(["word", "synset"], keep="first", maintain_order=True)
            .select("word", "synset", "rank", "count", "other_case", "listed_capital", "part")
        )
