"""The tables that stages hand each other. An id column always equals the row number."""

import dataclasses
import shutil
from pathlib import Path
from typing import Any, Self, TypeVar

import polars as pl

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)
Id = pl.UInt32
# The target of an edge that a file marks as unresolved. Disambiguation makes it null.
UNRESOLVED = 2**32 - 1

# Parts of speech, as the authors' files write them. The empty string is "none given".
TAGS = ("NN", "NP", "VB", "JJ", "RB")
TAG_OF_UPOS = {"NOUN": "NN", "PROPN": "NP", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}


def table(*, optional: tuple[str, ...] | bool = (), **columns: Any) -> Any:
    """A field of `Tables`, with these columns. It is empty unless given.

    What older workspaces lack is `optional`: some columns, which are then null, or the table.
    """
    schema = pl.Schema(columns)
    metadata = {"schema": schema, "optional": optional}
    return dataclasses.field(default_factory=schema.to_frame, metadata=metadata)


def _conformed(rows: Frame, field: dataclasses.Field[Any]) -> Frame:
    schema, optional = field.metadata["schema"], field.metadata["optional"]
    lacking = () if optional is True else set(optional) - set(rows.collect_schema())
    return rows.with_columns(**dict.fromkeys(lacking)).select(schema.names()).cast(schema)


@dataclasses.dataclass(frozen=True)
class Tables:
    """A folder of Parquet files, one a field."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            object.__setattr__(self, field.name, _conformed(getattr(self, field.name), field))

    def save(self, folder: Path, *only: str) -> None:
        """Write the tables: all, or those named."""
        folder.mkdir(parents=True, exist_ok=True)
        for name in only or self._names():
            getattr(self, name).write_parquet(folder / f"{name}.parquet", row_group_size=65_536)

    @classmethod
    def load(cls, folder: Path, *only: str) -> Self:
        """Read the tables: all, or those named, leaving the others empty."""
        return cls(**{name: cls.scan(folder, name).collect() for name in only or cls._names()})

    @classmethod
    def scan(cls, folder: Path, name: str) -> pl.LazyFrame:
        """One saved table, read only as far as a query needs it."""
        field, path = cls.__dataclass_fields__[name], folder / f"{name}.parquet"
        if field.metadata["optional"] is True and not path.exists():
            return pl.LazyFrame(schema=field.metadata["schema"])
        return _conformed(pl.scan_parquet(path, glob=False), field)

    @classmethod
    def copy(cls, source: Path, target: Path, *only: str) -> None:
        """Copy saved tables to another folder: all, or those named."""
        target.mkdir(parents=True, exist_ok=True)
        for name in only or cls._names():
            shutil.copyfile(source / f"{name}.parquet", target / f"{name}.parquet")

    @classmethod
    def _names(cls) -> list[str]:
        return [field.name for field in dataclasses.fields(cls)]


def _words() -> Any:
    # `frequency` is the sum of a word's counts if only those are given, and else may be null.
    return table(word=Id, lemma=pl.String, pos=pl.String, frequency=pl.Int64)


def _forms() -> Any:
    return table(form=pl.String, word=Id, count=pl.Int64)


@dataclasses.dataclass(frozen=True)
class Counts(Tables):
    """How often each word has each feature. Totals are taken before anything is pruned."""

    words: pl.DataFrame = _words()
    forms: pl.DataFrame = _forms()  # lower-case inflections
    features: pl.DataFrame = table(feature=Id, name=pl.String, total=pl.Int64)  # click#VB#-prep_of
    pairs: pl.DataFrame = table(word=Id, feature=Id, count=pl.UInt32)  # sorted
    word_totals: pl.DataFrame = table(word=Id, total=pl.Int64)
    grand_total: pl.DataFrame = table(total=pl.Int64)


@dataclasses.dataclass(frozen=True)
class HypernymCounts(Tables):
    """How often a pattern says that one word is a kind of another."""

    isas: pl.DataFrame = table(
        lemma=pl.String, pos=pl.String, hyper_lemma=pl.String, hyper_pos=pl.String, count=pl.Float64
    )


@dataclasses.dataclass(frozen=True)
class Thesaurus(Tables):
    """Each word's most similar words, best first, without the word itself."""

    words: pl.DataFrame = _words()
    neighbours: pl.DataFrame = table(word=Id, neighbour=Id, score=pl.Float32)


def _edges() -> Any:
    # Sorted by sense, strongest first. `target` is the sense of `word` that is meant, if known.
    # An edge that is `held_back` is not published, but still serves to link and to disambiguate.
    return table(
        sense=Id,
        word=Id,
        target=Id,
        weight=pl.Float64,
        held_back=pl.Boolean,
        optional=("held_back",),
    )


@dataclasses.dataclass(frozen=True)
class Inventory(Tables):
    """Word senses: the paper's proto-conceptualization, once it is labelled and disambiguated."""

    words: pl.DataFrame = _words()
    forms: pl.DataFrame = _forms()
    # Sorted by word and cid. A sense that is only pointed to is not `induced`, and has no edges.
    # `share` is its part of its word's occurrences if it has a `count` of them, and else its part
    # of the weight of its word's senses.
    senses: pl.DataFrame = table(
        sense=Id,
        word=Id,
        cid=pl.Int64,
        induced=pl.Boolean,
        share=pl.Float64,
        count=pl.Int64,
        title=pl.String,
        is_instance=pl.Boolean,  # of its hypernyms, as a name is, and not a kind of them
        optional=("count", "is_instance"),
    )
    related: pl.DataFrame = _edges()
    hypernyms: pl.DataFrame = _edges()  # as the patterns give them
    # The hypernyms that a lexicon confirms, the nearest first.
    classes: pl.DataFrame = table(
        sense=Id, word=Id, target=Id, confidence=pl.Float64, optional=True
    )
    clues: pl.DataFrame = table(sense=Id, feature=pl.String, weight=pl.Float64)  # click:-prep_of
    # Best first, each with the name of its file. They are published only if `--examples` says so.
    examples: pl.DataFrame = table(sense=Id, text=pl.String, source=pl.String, optional=("source",))
    broader: pl.DataFrame = table(sense=Id, parent=Id)  # the hierarchy
    # `url` and `page` are valid IRIs; all but `url` may be null.
    images: pl.DataFrame = table(
        sense=Id, url=pl.String, page=pl.String, author=pl.String, licence=pl.String
    )
    # Only senses that were found in uses have these two. `core.uses` reads and writes them.
    centres: pl.DataFrame = table(
        sense=Id,
        uses=pl.UInt32,
        direction=pl.Binary,
        word_length=pl.Float32,
        passage_length=pl.Float32,
        optional=True,
    )
    encoder: pl.DataFrame = table(
        name=pl.String,
        contents=pl.String,
        origin=pl.List(pl.Float32),
        metric=pl.List(pl.Float32),
        optional=True,
    )


def _matches() -> Any:
    # Sorted by sense and lexicon, best first. At most one of each is `asserted`.
    return table(
        sense=Id,
        lexicon=pl.String,
        synset=pl.String,
        confidence=pl.Float64,
        asserted=pl.Boolean,
        evidence=pl.List(pl.String),  # the sense's own words that support the match
    )


@dataclasses.dataclass(frozen=True)
class Alignment(Tables):
    """An inventory's links and types, and what may be published of the lexicons they name."""

    links: pl.DataFrame = _matches()
    types: pl.DataFrame = _matches()
    # The chance that the lexicon lacks a sense that has no asserted link.
    gaps: pl.DataFrame = table(
        sense=Id, lexicon=pl.String, confidence=pl.Float64, asserted=pl.Boolean, optional=True
    )
    # The chance that a synset is above a sense, by all its possible links and types. Unpublished.
    ancestors: pl.DataFrame = table(
        sense=Id, lexicon=pl.String, synset=pl.String, confidence=pl.Float64, optional=True
    )
    # The synsets of the links and types, and their ancestors. All after `iri` may be null.
    synsets: pl.DataFrame = table(
        lexicon=pl.String,
        synset=pl.String,
        iri=pl.String,
        label=pl.String,
        definition=pl.String,
        ili=pl.String,
        parents=pl.List(pl.String),  # IRIs
    )
    lexicons: pl.DataFrame = table(
        lexicon=pl.String,
        title=pl.String,
        language=pl.String,
        iri_prefix=pl.String,
        notice=pl.String,  # credit and licence
        size=pl.Int64,  # synsets
        restricted=pl.Boolean,  # its licence keeps all but our links unpublished
    )


@dataclasses.dataclass(frozen=True)
class History(Tables):
    """What a release publishes beside its current senses."""

    # Senses that were published once and are gone or hidden. `successors` are cids of their word.
    retired: pl.DataFrame = table(
        lemma=pl.String, pos=pl.String, cid=pl.Int64, title=pl.String, successors=pl.List(pl.Int64)
    )
    # Entries that were published once, and that no current sense mentions.
    kept_entries: pl.DataFrame = table(lemma=pl.String, pos=pl.String)
    # Those that apply, in their file's order. All after `action` may be null.
    corrections: pl.DataFrame = table(
        lemma=pl.String,
        pos=pl.String,
        cid=pl.Int64,
        action=pl.String,
        value=pl.String,
        author=pl.String,
        date=pl.String,
        note=pl.String,
    )


def number_words(mentions: pl.DataFrame) -> pl.DataFrame:
    """A words table of the distinct (lemma, pos) in `mentions`."""
    words = mentions.select("lemma", "pos").unique().sort("lemma", "pos").with_row_index("word")
    return words.with_columns(frequency=pl.lit(None, pl.Int64))


def best(edges: pl.DataFrame, limit: int, of: str = "sense") -> pl.DataFrame:
    """The first rows of each group of a sorted table, with their `rank` from 1."""
    row = pl.int_range(pl.len(), dtype=pl.Int64)
    starts = pl.when(pl.col(of).ne_missing(pl.col(of).shift())).then(row).forward_fill()
    return edges.with_columns(rank=row - starts + 1).filter(pl.col("rank") <= limit)


def is_first_sure(threshold: float, of: str = "sense") -> pl.Expr:
    """Whether a row is the first of its group whose `confidence` reaches the threshold."""
    is_sure = pl.col("confidence") >= threshold
    return is_sure & (is_sure.cum_sum().over(of) == 1)


def is_name() -> pl.Expr:
    """Whether a word is a name. Without a part of speech, its capital tells."""
    is_capital = pl.col("lemma").str.contains(r"^\p{Lu}")
    return (pl.col("pos") == "NP") | ((pl.col("pos") == "") & is_capital)


def is_proper() -> pl.Expr:
    """Whether a word may name someone, a people or a faith."""
    return (pl.col("pos") == "NP") | pl.col("lemma").str.contains(r"^\p{Lu}")


def tagged(lemma: str = "lemma", pos: str = "pos") -> pl.Expr:
    """A word as the authors write it: `mouse#NN`, or bare without a part of speech."""
    return pl.when(pl.col(pos) == "").then(lemma).otherwise(pl.format("{}#{}", lemma, pos))


def fixed_point(number: pl.Expr) -> pl.Expr:
    """A number in the canonical form of xsd:decimal, which Oxigraph stores unchanged."""
    digits = number.round_sig_figs(12).cast(pl.String)
    # The detour through the shortest text keeps 0.1 from becoming 0.100000000000000006.
    padded = digits.cast(pl.Decimal(38, 18)).cast(pl.String)
    return padded.str.strip_chars_end("0").str.strip_chars_end(".")


def clue_name(feature: pl.Expr) -> pl.Expr:
    """A feature as it is published: `click#VB#-prep_of` is `click:-prep_of`."""
    return feature.str.replace(r"#[A-Z]+#([^#]+)$", ":${1}")
