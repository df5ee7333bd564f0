"""The default linker: signals from a sense's own words, weighed by a calibrated network."""

import numpy as np
import polars as pl
from scipy.special import expit

from harld.align.ancestors import LEAST_CONTENT
from harld.align.evidence import EvidenceFinder
from harld.align.graph import Graph
from harld.align.link_signals import link_candidates, link_signals, rivalry_signals
from harld.align.paper import KEPT_TYPES
from harld.align.profiles import Profile, Profiler
from harld.align.type_signals import type_signals
from harld.align.use_signals import UseComparer
from harld.core.network import Signals, network
from harld.core.tables import Inventory, best, is_first_sure
from harld.lexicon.model import Lexicon

# Made-up gold has no case of "Apple" meaning "apple", so this is a stated prior, in log odds.
OTHER_CASE = -2.5
# Without a taxonomy most signals are silent, which the network would take as evidence against.
_NO_TAXONOMY = 1.5
# A word's main sense is its only synset far more often than a made-up case is. The network that
# sees the uses has learnt that from real words.
_SOLE_SYNSET = 1.5
_LEAST_CONFIDENCE = 0.1
WITH_USES = "-with-uses"  # in the name of a network
_HAS_EVIDENCE = pl.col("evidence").list.len() > 0


class Linker:
    """Links and types are `sense`, `synset`, `confidence` and `evidence`, sorted by sense."""

    def __init__(
        self, inventory: Inventory, lexicon: Lexicon, definitions: np.ndarray | None
    ) -> None:
        """With the vectors of the lexicon's `definitions`, the senses' uses are evidence too."""
        self._uses = None if definitions is None else UseComparer(inventory, definitions)
        self._kind = WITH_USES if self._uses else ""
        self.graph = Graph(lexicon)
        self._profiler = Profiler(inventory, self.graph)
        self._prior = _NO_TAXONOMY if lexicon.parents.is_empty() else 0.0
        self._evidence = EvidenceFinder(self._profiler)
        is_main = pl.col("share") == pl.max("share").over("word")
        self._is_main = inventory.senses.select(is_main.fill_null(True)).to_series()

    def profile(self, senses: np.ndarray) -> Profile:
        return self._profiler.profile(senses)

    def chances(self, profile: Profile) -> pl.DataFrame:
        """Each `row` of the profile with each `synset` of its lemma, and its `confidence`.

        That is a softmax over the sense's candidates and "none", whose log odds are 0.
        """
        candidates = link_candidates(self._profiler, profile)
        signals = link_signals(self._profiler, profile, candidates, self._uses)
        signals |= rivalry_signals(candidates, signals)
        (scores,) = network(f"links{self._kind}").log_odds(signals)
        candidates = self._with_priors(candidates, profile, signals)
        odds = np.exp(scores + candidates["prior"].to_numpy())
        rows = candidates["row"].to_numpy()
        return candidates.with_columns(confidence=odds / (1 + np.bincount(rows, odds)[rows]))

    def links(self, profile: Profile, chances: pl.DataFrame) -> pl.DataFrame:
        """The likeliest synset of each sense, if anything supports that."""
        links = best(chances.sort("row", -pl.col("confidence"), "synset"), 1, of="row")
        links = links.filter(pl.col("confidence") >= _LEAST_CONFIDENCE)
        links = links.with_columns(evidence=self._evidence.of_links(profile, links))
        # The uses are evidence, though no word names them.
        return _results(profile, links.filter(_HAS_EVIDENCE | pl.col("is_sole") | bool(self._uses)))

    def _with_priors(
        self, candidates: pl.DataFrame, profile: Profile, signals: Signals
    ) -> pl.DataFrame:
        """Add the `prior` log odds, and whether a word's main sense has this `is_sole` synset."""
        is_main = self._is_main.gather(profile.senses).gather(candidates["row"])
        # A one-word name is too often a namesake of the one that the lexicon lists.
        is_term = pl.Series((signals["name"] == 0) | signals["phrase"])
        is_sole = (pl.len().over("row") == 1) & ~pl.col("other_case") & is_main & is_term
        sole = 0 if self._uses else _SOLE_SYNSET
        prior = self._prior + OTHER_CASE * pl.col("other_case") + sole * is_sole
        return candidates.with_columns(is_sole=is_sole, prior=prior)

    def type_chances(self, profile: Profile) -> pl.DataFrame:
        """Each `row` with each `synset` that it may be a kind of, whatever its lemma means.

        `confidence` is the chance that the synset is an ancestor, and `near` that it is a near one.
        """
        candidates, signals = type_signals(self._profiler, profile, self._uses)
        near, ancestor = expit(network(f"types{self._kind}").log_odds(signals).astype(np.float64))
        return candidates.with_columns(near=near, confidence=ancestor)

    def types(
        self, profile: Profile, chances: pl.DataFrame, ancestors: pl.DataFrame, threshold: float
    ) -> pl.DataFrame:
        """The synsets likeliest to be near ancestors, with their confidences as `ancestors`.

        The likeliest of those that reach the threshold is among them, if any does.
        """
        keys, confidence = ["row", "synset"], pl.col("confidence")
        types = ancestors.join(chances.select(*keys, "near"), on=keys, how="left")
        content = pl.lit(self.graph.content).gather("synset")
        types = types.filter(confidence >= _LEAST_CONFIDENCE, content >= LEAST_CONTENT)
        types = types.sort("row", -pl.col("near").fill_null(0), -content, "synset")
        is_early = pl.int_range(pl.len()).over("row") < KEPT_TYPES - 1
        types = types.filter(is_first_sure(threshold, of="row") | is_early)
        types = types.with_columns(evidence=self._evidence.of_types(profile, types))
        return _results(profile, types.filter(_HAS_EVIDENCE))


def _results(profile: Profile, matches: pl.DataFrame) -> pl.DataFrame:
    senses = pl.Series(profile.senses[matches["row"].to_numpy()], dtype=pl.UInt32)
    matches = matches.with_columns(pl.col("confidence").round(3), sense=senses)
    return matches.select("sense", "synset", "confidence", "evidence")
