"""Parsing a shard of paragraphs with spaCy."""

from functools import cache
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from harld.core.errors import HarldError
from harld.corpus.tokenize import tokenize

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Tok2Vec
    from spacy.tokenizer import Tokenizer

# spaCy keeps every string that it has seen, so a pipeline is reloaded when it holds this many.
_MAX_STRINGS = 600_000
BLANK = "blank:"  # before a language's code, for a pipeline that only tokenizes
_BY_TAG = ("attribute_ruler", "lemmatizer")


def parse(paragraphs: list[str], model: str) -> pl.DataFrame:
    """The paragraphs as a table of tokens."""
    nlp = _pipeline(model)
    if len(nlp.vocab.strings) > _MAX_STRINGS:
        _pipeline.cache_clear()
    if not nlp.pipe_names and hasattr(nlp.tokenizer, "rules"):
        blank = dict.fromkeys(("lemma", "upos", "relation"), pl.lit(""))
        return tokenize(paragraphs, cast("Tokenizer", nlp.tokenizer)).with_columns(**blank, head=0)
    by_tag = _lemmatizes_by_tag(nlp)
    columns = {"form": "ORTH", "relation": "DEP"}
    columns |= {"tag": "TAG"} if by_tag else {"lemma": "LEMMA", "upos": "POS"}
    attributes: list[int | str] = ["SENT_START", "SPACY", "HEAD", *columns.values()]
    # One BLAS thread: shards run side by side, and a parse must not depend on the core count.
    with threadpool_limits(1):
        docs = nlp.pipe(
            paragraphs,
            batch_size=64,  # the encoder's arrays stay in the cache
            component_cfg={"parser": {"batch_size": 256}},
            disable=_BY_TAG if by_tag else (),
        )
        values = np.concatenate([doc.to_array(attributes) for doc in docs])
    tokens = pl.DataFrame(
        {
            "sentence": np.cumsum(values[:, 0] == 1),
            "space": values[:, 1] == 1,
            "head": values[:, 2].astype(np.int64),
            **{name: _strings(nlp, values[:, 3 + i]) for i, name in enumerate(columns)},
        }
    )
    if by_tag:
        analyses = _analyse(nlp, tokens.select("form", "tag").unique().sort("form", "tag"))
        tokens = tokens.join(analyses, on=["form", "tag"], maintain_order="left")
    elif nlp.pipe_names:
        tokens = tokens.with_columns(lemma=pl.coalesce(pl.col("lemma").replace("", None), "form"))
    return tokens


@cache
def _pipeline(model: str) -> "Language":
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    # NumPy's BLAS is about twice as fast as the BLIS that spaCy bundles.
    set_current_ops(NumpyOps(use_blis=False))
    try:
        nlp = spacy.load(model, exclude=["ner", "senter"])
    except (ImportError, OSError, ValueError) as error:
        raise HarldError(f"spaCy can't load {model.removeprefix(BLANK)}: {error}") from error
    if model.startswith(BLANK):
        # A word's shape, prefix and so on take most of the time, and only models use them.
        nlp.vocab.lex_attr_getters = {}  # type: ignore[attr-defined]
    elif not nlp("a b").has_annotation("DEP"):
        raise HarldError(f"{model} has no parser. Name another --model, or use --features trigram.")
    if "tok2vec" in nlp.pipe_names:
        from harld.corpus.tok2vec import speed_up

        speed_up(cast("Tok2Vec", nlp.get_pipe("tok2vec")).model)
    if _lemmatizes_by_tag(nlp):
        _index_lemmas(nlp.get_pipe("lemmatizer"))
    if hasattr(nlp.tokenizer, "max_cache_size"):
        nlp.tokenizer.max_cache_size = _MAX_STRINGS
    return nlp


def _index_lemmas(lemmatizer: Any) -> None:
    """The rule lemmatizer searches long lists for each guess. Sets give the same answers."""
    if hasattr(lemmatizer, "lookups") and lemmatizer.lookups.has_table("lemma_index"):
        index = lemmatizer.lookups.get_table("lemma_index")
        for part, words in list(index.items()):
            index[part] = set(words)


def _lemmatizes_by_tag(nlp: "Language") -> bool:
    """Whether a token's lemma and part of speech follow from its form and tag alone."""
    return set(_BY_TAG) <= set(nlp.pipe_names) and "morphologizer" not in nlp.pipe_names


def _strings(nlp: "Language", hashes: np.ndarray) -> pl.Series:
    distinct, positions = np.unique(hashes, return_inverse=True)
    strings = nlp.vocab.strings
    return pl.Series([strings[value] for value in distinct.tolist()]).gather(positions)


def _analyse(nlp: "Language", pairs: pl.DataFrame) -> pl.DataFrame:
    """Add a lemma and a part of speech to each distinct (form, tag)."""
    from spacy.tokens import Doc

    known = _analyses(nlp)
    if new := [pair for pair in pairs.iter_rows() if pair not in known]:
        # A stop after each pair keeps rules about adjacent words from firing.
        forms, tags = zip(*(item for pair in new for item in (pair, (".", "."))), strict=True)
        doc = Doc(nlp.vocab, words=list(forms), tags=list(tags))
        for name in _BY_TAG:
            doc = nlp.get_pipe(name)(doc)
        analyses = [(token.lemma_, token.pos_) for token in doc][::2]
        known.update(zip(new, analyses, strict=True))
    rows = [known[pair] for pair in pairs.iter_rows()]
    return pairs.hstack(pl.DataFrame(rows, schema=["lemma", "upos"], orient="row"))


def _analyses(nlp: "Language") -> dict[tuple[str, str], tuple[str, str]]:
    # Kept on the pipeline, so that it is dropped with it.
    return cast(dict, nlp.meta.setdefault("harld_analyses", {}))
