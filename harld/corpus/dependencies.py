"""Collapsed dependencies, the same from Universal Dependencies and from spaCy's English labels."""

import numpy as np
import polars as pl

from harld.tables import tagged

_RENAMED = {
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "nmod:poss": "poss",
    "acl:relcl": "relcl",
    "flat": "compound",
    "flat:name": "compound",
    "obl:tmod": "npadvmod",
    "obl:npmod": "npadvmod",
    "obl:unmarked": "npadvmod",
}
_PREPOSITIONS = ("prep", "agent", "pcomp")
_MEANINGLESS = (
    *_PREPOSITIONS,
    *("aux", "auxpass", "case", "cc", "cop", "dep", "det", "expl", "fixed", "mark", "punct"),
)


def collapse(terms: pl.DataFrame) -> pl.DataFrame:
    """Re-hang each term under a content word: `prep_of` and `conj_and` skip the function word.

    Adds `predicate`, true of the Y in "X is Y", and `first_conjunct`, a row number.
    """
    relation = terms["relation"].replace(_RENAMED).str.replace(":.*", "")
    terms = terms.with_columns(relation=relation)
    return _collapse_conjunctions(_collapse_prepositions(_promote_predicates(terms)))


def features(collapsed: pl.DataFrame) -> pl.DataFrame:
    """One row for each end of each edge between content words: its `row`, `word` and `feature`."""
    words = collapsed.select(
        "row", "head", "relation", word=pl.when(pl.col("pos").is_not_null()).then(tagged())
    )
    edges = words.with_columns(governor=pl.col("word").gather("head")).filter(
        pl.col("word", "governor").is_not_null(),
        pl.col("row") != pl.col("head"),
        ~pl.col("relation").is_in(_MEANINGLESS),
    )
    return pl.concat(
        [
            edges.select(
                row="head", word="governor", feature=pl.format("{}#{}", "word", "relation")
            ),
            edges.select("row", "word", feature=pl.format("{}#-{}", "governor", "relation")),
        ]
    )


def _last_child(heads: np.ndarray, chosen: pl.Series) -> np.ndarray:
    """For each row, the last of the chosen rows that hang under it, or -1."""
    rows = np.flatnonzero(chosen.to_numpy())
    child = np.full(len(heads), -1)
    np.maximum.at(child, heads[rows], rows)
    return child


def _promote_predicates(terms: pl.DataFrame) -> pl.DataFrame:
    """spaCy hangs "X is Y" under "is". Hang it under Y, as Universal Dependencies does."""
    heads, rows = terms["head"].to_numpy(), np.arange(len(terms))
    under_be = terms["lemma"].gather(heads) == "be"
    predicate = _last_child(heads, terms["relation"].is_in(["attr", "acomp"]) & under_be)
    copulas = np.flatnonzero(predicate >= 0)
    role_of = rows.copy()
    role_of[predicate[copulas]] = copulas
    new_heads = np.where(predicate >= 0, predicate, rows)[heads[role_of]]
    new_heads[copulas] = predicate[copulas]
    relation = terms["relation"].gather(role_of).scatter(copulas, "cop")
    has_copula = _last_child(new_heads, relation == "cop") >= 0
    return terms.with_columns(relation, head=new_heads, predicate=has_copula)


def _collapse_prepositions(terms: pl.DataFrame) -> pl.DataFrame:
    heads, relation = terms["head"].to_numpy(), terms["relation"]
    is_object = (relation == "pobj").to_numpy()
    is_oblique = relation.is_in(["obl", "nmod"]).to_numpy()
    marker = np.where(is_oblique, _last_child(heads, relation == "case"), -1)
    marker = np.where(is_object, heads, marker)
    # "because of", "such as", "out of": the word next to the noun names the relation.
    continues = relation.is_in(["fixed", "pcomp"]) & terms["upos"].is_in(["ADP", "SCONJ"])
    last_word = _last_child(heads, continues)[marker]
    marker = np.where((marker >= 0) & (last_word >= 0), last_word, marker)

    is_preposition = relation.is_in(_PREPOSITIONS).to_numpy()
    is_preposition = is_preposition & (terms["upos"] != "VERB").to_numpy()
    governor = heads[heads]
    for _ in range(2):
        governor = np.where(is_preposition[governor], heads[governor], governor)
    name = "prep_" + terms["lower"].gather(np.maximum(marker, 0))
    return terms.with_columns(
        relation=name.zip_with(pl.Series(marker >= 0), relation),
        head=np.where(is_object, governor, heads),
    )


def _collapse_conjunctions(terms: pl.DataFrame) -> pl.DataFrame:
    """spaCy chains conjuncts. Hang them all under the first."""
    heads, is_conjunct = terms["head"].to_numpy(), terms["relation"] == "conj"
    first = np.where(is_conjunct.to_numpy(), heads, np.arange(len(terms)))
    for _ in range(8):
        first = first[first]
    conjunction = _last_child(first[heads], terms["relation"] == "cc")[first]
    name = "conj_" + terms["lower"].gather(np.maximum(conjunction, 0))
    return terms.with_columns(
        relation=name.zip_with(is_conjunct & pl.Series(conjunction >= 0), terms["relation"]),
        head=np.where(is_conjunct.to_numpy(), first, heads),
        first_conjunct=first,
    )
