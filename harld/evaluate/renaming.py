"""Calling words by other names, so that a test's answer can't be read from a word itself."""

import re
from functools import cached_property

import numpy as np
import polars as pl

from harld.core.dense import group_means
from harld.core.settings.senses import ResourceSettings
from harld.core.tables import Inventory, best
from harld.core.uses import Clustering, Uses, centre_rows
from harld.encoder.bulk import encode_uses
from harld.encoder.recorded import encoder_of
from harld.evaluate import gold
from harld.pipeline.stages.tagged_inventory import TaggedInputs
from harld.workspace.builds import Build

USES = 12  # of a renamed sense, that are encoded again


class Renamer:
    """If senses were found in uses, the encoder has seen their words. So the words are renamed in
    the text, their uses are encoded again, and all senses are described anew from those vectors."""

    def __init__(self, build: Build, tagged: TaggedInputs | None, jobs: int) -> None:
        self._build, self._tagged, self._jobs = build, tagged, jobs

    @cached_property
    def inventory(self) -> Inventory:
        """All senses that were found, published or not. Cases must be drawn from these."""
        if self._tagged:
            return self._described()
        build = self._build
        return Inventory.load(build.find(build.record.found) or build.inventory)

    def renamed(self, cases: pl.DataFrame) -> Inventory:
        """The inventory with the `word` of each case, whose `lemma` it has, called its `alias`."""
        changed = cases.filter(pl.col("alias") != pl.col("lemma"))
        if not self._tagged or changed.is_empty():
            return gold.renamed(self.inventory, cases)
        return gold.renamed(self._described(self.centres(changed)), cases)

    def centres(self, cases: pl.DataFrame) -> pl.DataFrame:
        """The centres of all senses, with new ones for those of the renamed words."""
        build = self._build
        labels, sample = Clustering.load(build.clustering).labels, Uses.load(build.uses)
        uses = sample.uses.join(cases.select("word", "lemma", "pos", "alias"), on="word")
        uses = best(uses.join(labels, on="use").sort("sense", "use"), USES)
        uses = uses.with_columns(sample.passages["text"].gather(uses["passage"]))
        rows = uses.select("text", "start", "end", "lemma", "pos", "alias").iter_rows()
        rewritten = pl.DataFrame(
            [_rewritten(*row) for row in rows], ["text", "start", "end"], orient="row"
        )
        encoder = encoder_of(self.inventory.encoder)
        assert encoder
        vectors = encode_uses(encoder, rewritten, self._jobs)
        senses, places, sizes = np.unique(uses["sense"], return_inverse=True, return_counts=True)
        new = centre_rows(group_means(vectors, places, len(senses)), sizes).with_columns(
            sense=senses
        )
        kept = self.inventory.centres.join(new, on="sense", how="anti")
        return pl.concat([kept, new], how="diagonal").sort("sense")

    def _described(self, centres: pl.DataFrame | None = None) -> Inventory:
        assert self._tagged
        return self._tagged.inventory(
            ResourceSettings.of(self._build.settings), self._jobs, centres
        )


def _rewritten(
    text: str, start: int, end: int, lemma: str, pos: str, alias: str
) -> tuple[str, int, int]:
    """The passage with the alias for the word, wherever it stands, and the place of this use."""
    form, alias = text[start:end], alias.replace("_", " ")
    others = re.compile(rf"\b({re.escape(form)}|{re.escape(lemma)}s?)\b", re.IGNORECASE)
    left, right = (others.sub(lambda _: alias, side) for side in (text[:start], text[end:]))
    is_plural = pos == "NN" and form.lower() != lemma.lower() and not alias.endswith("s")
    word = alias + "s" * is_plural
    return left + word + right, len(left), len(left) + len(word)
