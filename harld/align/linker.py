"""The default linker: signals from a sense's own words, weighed by a calibrated network."""

import numpy as np
import polars as pl
from scipy.special import expit

from harld.align.evidence import Witnesses
from harld.align.graph import Graph
from harld.align.link_signals import link_candidates, link_signals, rivalry_signals
from harld.align.network import network
from harld.align.paper import KEPT_TYPES
from harld.align.profiles import Profile, Profiler
from harld.align.type_signals import type_signals
from harld.core.tables import Inventory, best
from harld.lexicon.model import Lexicon

# Made-up gold has no case of "Apple" meaning "apple", so this is a stated prior, in log odds.
OTHER_CASE = -2.5
# Without a taxonomy most signals are silent, which the network would take as evidence against.
_NO_TAXONOMY = 1.5
_LEAST_CONFIDENCE = 0.1
_HAS_EVIDENCE = pl.col("evidence").list.len() > 0


class Linker:
    """Results are `sense`, `synset`, `confidence` and `evidence`, in the order of the senses."""

    def __init__(self, inventory: Inventory, lexicon: Lexicon) -> None:
        self._profiler = Profiler(inventory, Graph(lexicon))
        self._prior = _NO_TAXONOMY if lexicon.parents.is_empty() else 0.0
        self._witnesses = Witnesses(self._profiler)
        listed = pl.col("word").is_in(self._profiler.vocabulary.listed["word"].implode())
        self._is_listed = inventory.senses.select(listed).to_series().to_numpy()

    def link(self, senses: np.ndarray) -> pl.DataFrame:
        """The likeliest synset of each sense, if any of its words supports that."""
        profile = self._profiler.profile(senses[self._is_listed[senses]])
        candidates = link_candidates(self._profiler, profile)
        signals = link_signals(self._profiler, profile, candidates)
        (scores,) = network("links").log_odds(signals | rivalry_signals(candidates, signals))
        odds = np.exp(scores + self._prior + OTHER_CASE * candidates["other_case"].to_numpy())
        rows = candidates["row"].to_numpy()
        # The 1 is the odds that the lexicon lacks the sense.
        links = candidates.with_columns(confidence=odds / (1 + np.bincount(rows, odds)[rows]))
        links = best(links.sort("row", -pl.col("confidence"), "synset"), 1, of="row")
        links = links.filter(pl.col("confidence") >= _LEAST_CONFIDENCE)
        links = links.with_columns(evidence=self._witnesses.of_links(profile, links))
        return _results(profile, links.filter(_HAS_EVIDENCE))

    def assign_types(self, senses: np.ndarray) -> pl.DataFrame:
        """The synset likeliest to be a near ancestor, then others of no greater confidence.

        A confidence is the chance that the synset is an ancestor at all.
        """
        profile = self._profiler.profile(senses)
        candidates, signals = type_signals(self._profiler, profile)
        near, ancestor = expit(network("types").log_odds(signals).astype(np.float64))
        confidence = pl.col("confidence")
        types = candidates.with_columns(near=near, confidence=ancestor)
        types = types.sort("row", -pl.col("near"), "synset").filter(confidence >= _LEAST_CONFIDENCE)
        types = best(types.filter(confidence <= confidence.first().over("row")), KEPT_TYPES, "row")
        types = types.with_columns(evidence=self._witnesses.of_types(profile, types))
        return _results(profile, types.filter(_HAS_EVIDENCE).sort("row", -confidence, "rank"))


def _results(profile: Profile, matches: pl.DataFrame) -> pl.DataFrame:
    senses = pl.Series(profile.senses[matches["row"].to_numpy()], dtype=pl.UInt32)
    matches = matches.with_columns(pl.col("confidence").round(3), sense=senses)
    return matches.select("sense", "synset", "confidence", "evidence")
