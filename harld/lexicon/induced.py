"""The senses and links that an application works from."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from harld.core.iris import Iris
from harld.core.languages import language, primary_subtag
from harld.core.settings.publication import SiteSettings
from harld.core.tables import Alignment, History, HypernymCounts, Inventory
from harld.lexicon.model import Lexicon, embedded_wordnet, lookup_key
from harld.workspace.builds import current_build
from harld.workspace.releases import Release


def clue_word() -> pl.Expr:
    """The word in a clue: `click` in `click:-prep_of`, or in the trigram `click_@_twice`."""
    word = pl.col("feature").str.split_exact(":", 1).struct[0].str.strip_prefix("@_")
    return word.str.split_exact("_@", 1).struct[0].str.to_lowercase()


def strongest(rows: pl.LazyFrame, limit: int) -> pl.LazyFrame:
    """Each sense's first rows, without holding the others in memory."""
    return rows.filter(pl.col("sense").ne_missing(pl.col("sense").shift(limit)))


@dataclass(frozen=True)
class Resource:
    """A table whose folder is None is empty. With no folders, there is only WordNet."""

    inventory_folder: Path | None = None
    alignment_folder: Path | None = None
    language: str = "en"
    iris: Iris = Iris.of("http://localhost:8000/")
    patterns_folder: Path | None = None
    has_senses: bool = True  # a baseline keeps only the inventory's encoder

    @classmethod
    def open(cls, root: Path | str) -> "Resource":
        """A workspace's current senses, published or not."""
        build = current_build(root, with_senses=True)
        alignment = build.alignment if build.is_linked else None
        settings, patterns = SiteSettings.of(build.settings), build.find(build.record.hypernyms)
        return cls(build.inventory, alignment, settings.language, settings.iris, patterns)

    @classmethod
    def of(cls, release: Release) -> "Resource":
        return cls(release.tables, release.tables, release.settings.language, release.iris)

    @property
    def is_english(self) -> bool:
        return primary_subtag(self.language) == "en"

    @property
    def stop_words(self) -> frozenset[str]:
        return language(self.language).stop_words

    @cached_property
    def wordnet(self) -> Lexicon:
        """Background knowledge of English, whichever lexicons the senses are linked to."""
        return embedded_wordnet() if self.is_english else Lexicon()

    def scan(self, name: str) -> pl.LazyFrame:
        """One table of the inventory."""
        if self.inventory_folder is None or not (self.has_senses or name == "encoder"):
            return pl.LazyFrame(getattr(Inventory(), name))
        return Inventory.scan(self.inventory_folder, name)

    @cached_property
    def encoder(self) -> pl.DataFrame:
        """The row of the encoder that the senses were found with, if any was."""
        return self.scan("encoder").collect()

    @cached_property
    def unlinked(self) -> frozenset[int]:
        """The senses whose links a correction has removed."""
        folder = self.alignment_folder
        if not folder or not (folder / "corrections.parquet").is_file():
            return frozenset()
        removed = History.scan(folder, "corrections").filter(action="unlink").collect()
        return frozenset(self.senses.join(removed, on=["lemma", "pos", "cid"])["sense"])

    @cached_property
    def words(self) -> pl.DataFrame:
        return self.scan("words").with_columns(spelling=lookup_key()).collect()

    @cached_property
    def senses(self) -> pl.DataFrame:
        """Each with the columns of its word. `use` estimates how often it occurs."""
        senses = self.scan("senses").collect().join(self.words, on="word", maintain_order="left")
        share = pl.col("share").fill_nan(None).fill_null(1).clip(1e-6)
        return senses.with_columns(use=share * pl.col("frequency").fill_null(1).clip(1))

    @cached_property
    def patterns(self) -> pl.DataFrame:
        """The corpus's Hearst pairs, which cover rarer words than the senses do."""
        folder = self.patterns_folder
        return (HypernymCounts.load(folder) if folder else HypernymCounts()).isas

    @cached_property
    def alignment(self) -> Alignment:
        folder = self.alignment_folder
        return Alignment.load(folder, "synsets", "lexicons") if folder else Alignment()

    @cached_property
    def links(self) -> pl.DataFrame:
        return self._matches("links")

    @cached_property
    def types(self) -> pl.DataFrame:
        return self._matches("types")

    def _matches(self, name: str) -> pl.DataFrame:
        """With their synsets' columns, and `row`: the same synset in `wordnet`, if it is there."""
        folder = self.alignment_folder
        matches = Alignment.scan(folder, name) if folder else Alignment().links.lazy()
        rows = self.wordnet.synsets.select("ili", row="synset")
        synsets = self.alignment.synsets.drop("parents").join(rows, on="ili", how="left")
        matches = matches.drop("evidence").filter(pl.col("confidence") > 0)
        return matches.collect().join(synsets, on=["lexicon", "synset"], maintain_order="left")
