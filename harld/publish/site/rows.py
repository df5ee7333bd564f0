"""Rows for the site's index: words to search, summaries of senses, and what points to each."""

import polars as pl

from harld.core.tables import best
from harld.publish.contents import Contents
from harld.publish.site.search_key import search_key

_SUMMARY_LENGTHS = {"related": 12, "hypernyms": 4, "clues": 5}
_NEIGHBOURS = 50
_POINTERS = 24


class SiteRows:
    """Only the entries and senses that have a URI get a row."""

    def __init__(self, contents: Contents) -> None:
        self._inventory, self._alignment, self._paths = (
            contents.inventory,
            contents.alignment,
            contents.paths,
        )
        paths, kept = self._paths, contents.history.kept_entries
        senses = contents.mapping.senses.sort("sense")
        self._senses = senses.with_columns(name=paths.of_sense(), entry=paths.of_word())
        self._related, self._hypernyms, self._clues = (
            best(rows.drop("weight"), len(rows)).cast({"rank": pl.UInt32})
            for rows in (self._inventory.related, self._inventory.hypernyms, self._inventory.clues)
        )
        # An entry that is only kept for its URI's sake is still found, if the corpus has its word.
        words = self._inventory.words
        kept = words.join(kept, on=["lemma", "pos"], how="semi")
        entries = pl.concat([words[contents.mapping.entries["word"]], kept])
        self._words = self._ranked(entries.with_columns(name=paths.of_word()))

    def _ranked(self, words: pl.DataFrame) -> pl.DataFrame:
        """Words with senses first, then the frequent, or else the often mentioned."""
        senses = self._senses.filter("induced")["word"].value_counts(name="senses")
        mentions = self._related["word"].value_counts(name="mentions")
        words = words.join(senses, on="word", how="left").join(mentions, on="word", how="left")
        order = pl.col("senses").is_not_null(), "frequency", "mentions", "name"
        words = words.sort(order, descending=[True, True, True, False], nulls_last=True)
        keys = pl.Series([search_key(lemma) for lemma in words["lemma"]], dtype=pl.String)
        return words.with_columns(pl.col("senses").fill_null(0), key=keys).with_row_index("place")

    def _with_places(self, rows: pl.DataFrame) -> pl.DataFrame:
        places = self._words.select("word", "place", spelling=pl.col("key").rank("dense"))
        return rows.join(places, on="word", maintain_order="left")

    def words(self) -> pl.DataFrame:
        edges = self._with_places(self._related.filter(pl.col("rank") <= _NEIGHBOURS))
        edges = edges.select("sense", "place").join(
            self._senses.select("sense", "word"), on="sense"
        )
        lists = edges.group_by("word").agg(neighbours=pl.col("place").unique().sort())
        as_json = "[" + pl.col("neighbours").cast(pl.List(pl.String)).list.join(",") + "]"
        words = self._words.join(lists, on="word", how="left", maintain_order="left")
        return words.select("place", "name", "key", "senses", as_json.fill_null("[]"))

    def spellings(self) -> pl.DataFrame:
        """Lemmas and inflected forms."""
        forms = self._with_places(self._inventory.forms)
        keys = pl.Series([search_key(form) for form in forms["form"]], dtype=pl.String)
        both = self._words.select("key", "place"), forms.select(key=keys, place="place")
        return pl.concat(both).unique().sort("key", "place")

    def summaries(self) -> pl.DataFrame:
        def first(rows: pl.DataFrame, table: str) -> pl.DataFrame:
            return rows.filter(pl.col("rank") <= _SUMMARY_LENGTHS[table])

        # A word and its namesake of another case or part of speech are shown once.
        related = self._related.filter(pl.col("rank") <= 2 * _SUMMARY_LENGTHS["related"])
        related = self._with_places(related).filter(
            pl.struct("sense", "spelling").is_first_distinct()
        )
        related = best(related, _SUMMARY_LENGTHS["related"])
        lists = {
            "related": related.select("sense", item=self._paths.of_target()),
            "ranks": related.select("sense", item="place"),
            "hypernyms": first(self._hypernyms, "hypernyms").select(
                "sense", item=self._paths.of_target()
            ),
            "clues": first(self._clues, "clues").select("sense", item="feature"),
            **self._matches(),
            "gaps": self._alignment.gaps.join(
                self._alignment.lexicons, on="lexicon", maintain_order="left"
            ).select("sense", item=pl.struct("title", "confidence", "asserted")),
        }
        senses = self._senses
        for column, rows in lists.items():
            items = rows.group_by("sense").agg(pl.col("item").alias(column))
            senses = senses.join(items, on="sense", how="left", maintain_order="left")
            senses = senses.with_columns(pl.col(column).fill_null([]))
        summary = pl.struct(
            "name", "cid", "title", "share", "count", "induced", "is_instance", *lists
        )
        return senses.select("name", "entry", "title", summary=summary.struct.json_encode())

    def _matches(self) -> dict[str, pl.DataFrame]:
        """Links and types. Of a restricted lexicon they tell the synset's id, and no more."""
        alignment = self._alignment
        synsets = alignment.synsets
        parents = synsets.select("lexicon", "synset", iri="parents").explode("iri")
        parents = parents.join(synsets.select("iri", "label"), on="iri", maintain_order="left")
        kinds = parents.group_by("lexicon", "synset").agg(kind_of=pl.col("label").first())
        synsets = synsets.join(kinds, on=["lexicon", "synset"], how="left").join(
            alignment.lexicons.select("lexicon", "title", "restricted"), on="lexicon"
        )
        texts = "label", "definition", "ili", "kind_of", "evidence"
        item = pl.struct(
            *("title", "synset", "iri", "confidence", "asserted"),
            *(pl.when(~pl.col("restricted")).then(text) for text in texts),
        )
        return {
            name: rows.join(synsets, on=["lexicon", "synset"], maintain_order="left").select(
                "sense", item=item
            )
            for name, rows in (("links", alignment.links), ("types", alignment.types))
        }

    def lexicons(self) -> pl.DataFrame:
        return self._alignment.lexicons.select("title", "notice")

    def pointers(self) -> pl.DataFrame:
        """The senses that name a sense or entry: their number, and those that rank it highest."""
        names = pl.lit(pl.concat([self._paths.senses, self._paths.entries]))
        node = pl.coalesce("target", pl.col("word") + len(self._paths.senses))
        is_instance = pl.lit(self._inventory.senses["is_instance"].fill_null(False)).gather("sense")
        tables = {
            "related": self._related.select("sense", "rank", node=node),
            "hypernym": self._hypernyms.filter(~is_instance).select("sense", "rank", node=node),
            "instance": self._hypernyms.filter(is_instance).select("sense", "rank", node=node),
            "broader": self._inventory.broader.select("sense", rank=0, node="parent"),
        }
        found = []
        for relation, edges in tables.items():
            totals = edges["node"].value_counts(name="total")
            # One packed column sorts several times faster than two.
            order = pl.col("node").cast(pl.UInt64) * 2**32 + pl.col("rank").cast(pl.UInt64)
            edges = best(edges.sort(order, maintain_order=True), _POINTERS, of="node")
            edges = edges.select("node", source=self._paths.of_sense())
            lists = (
                edges.group_by("node").agg(pl.col("source").str.join(" ")).join(totals, on="node")
            )
            rows = lists.sort("node").select(
                names.gather("node").alias("name"), pl.lit(relation), "total", "source"
            )
            found.append(rows)
        return pl.concat(found)
