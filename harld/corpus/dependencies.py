"""Collapsed dependencies, the same from Universal Dependencies and from spaCy's English labels."""

import numpy as np
import polars as pl

from harld.core.tables import tagged

_RENAMED = {
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "nmod:poss": "poss",
    "acl:relcl": "relcl",
    "nmod:desc": "compound",
    "nmod:tmod": "npadvmod",
    "nmod:npmod": "npadvmod",
    "nmod:unmarked": "npadvmod",
    "obl:tmod": "npadvmod",
    "obl:npmod": "npadvmod",
    "obl:unmarked": "npadvmod",
    "compound:prt": "prt",
    "neg": "advmod",
    "quantmod": "advmod",
    "oprd": "xcomp",
}
_PREDICATES = ("attr", "acomp")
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
    terms = _head_names_last(terms.with_columns(relation=relation))
    terms = _promote_predicates(_promote_main_verbs(terms))
    return _collapse_conjunctions(_collapse_prepositions(terms))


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


def _promoted(terms: pl.DataFrame, heir: np.ndarray, demoted_to: str) -> pl.DataFrame:
    """Each row with an `heir` hands it its head, relation and children, and hangs under it."""
    heads, rows = terms["head"].to_numpy(), np.arange(len(terms))
    demoted = np.flatnonzero(heir >= 0)
    role_of = rows.copy()
    role_of[heir[demoted]] = demoted
    new_heads = np.where(heir >= 0, heir, rows)[heads[role_of]]
    new_heads[demoted] = heir[demoted]
    relation = terms["relation"].gather(role_of).scatter(demoted, demoted_to)
    return terms.with_columns(relation, head=new_heads)


def _head_names_last(terms: pl.DataFrame) -> pl.DataFrame:
    """Universal Dependencies hangs "Ada Lovelace" under "Ada". Hang it under "Lovelace"."""
    continues_name = (terms["relation"] == "flat") & terms["pos"].is_not_null()
    last = _last_child(terms["head"].to_numpy(), continues_name)
    terms = _promoted(terms, last, "compound")
    return terms.with_columns(pl.col("relation").replace("flat", "compound"))


def _promote_main_verbs(terms: pl.DataFrame) -> pl.DataFrame:
    """spaCy's German pipelines hang "hat gesehen" under "hat". Hang it under "gesehen"."""
    for _ in range(2):
        heads = terms["head"].to_numpy()
        is_auxiliary = (terms["upos"] == "AUX") & (terms["lemma"] != "be")
        is_main = (terms["relation"] == "xcomp") & is_auxiliary.gather(heads)
        if not is_main.any():
            break
        terms = _promoted(terms, _last_child(heads, is_main), "aux")
    return terms


def _promote_predicates(terms: pl.DataFrame) -> pl.DataFrame:
    """spaCy hangs "X is Y" under "is". Hang it under Y, as Universal Dependencies does."""
    heads = terms["head"].to_numpy()
    under_be = ((terms["lemma"] == "be") | (terms["upos"] == "AUX")).gather(heads)
    is_predicate = terms["relation"].is_in(_PREDICATES) & under_be
    terms = _promoted(terms, _last_child(heads, is_predicate), "cop")

    heads, relation = terms["head"].to_numpy(), pl.col("relation")
    has_copula = _last_child(heads, terms["relation"] == "cop") >= 0
    # "X is in Y" does not say that X is a Y.
    is_place = has_copula & (_last_child(heads, terms["relation"] == "case") >= 0)
    return terms.with_columns(
        relation=pl.when(pl.lit(pl.Series(is_place[heads])) & (relation == "nsubj"))
        .then(pl.lit("dep"))
        .otherwise(relation.replace(_PREDICATES, "xcomp")),
        predicate=has_copula & ~is_place,
    )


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
    # spaCy hangs the clause of "a way of doing it" under "of" too.
    is_clause = ((relation == "pcomp") & terms["pos"].is_not_null()).to_numpy()
    is_preposition = is_preposition & ~is_clause
    governor = heads[heads]
    for _ in range(2):
        governor = np.where(is_preposition[governor], heads[governor], governor)
    # The lemma of German "im" is "in", as in the treebanks that split it.
    spelt = terms["lemma"].str.to_lowercase().zip_with(terms["upos"] == "ADP", terms["lower"])
    name = "prep_" + spelt.gather(np.maximum(marker, 0))
    under_noun = terms["upos"].is_in(["NOUN", "PROPN"]).to_numpy()[governor[is_clause]]
    relation = relation.clone().scatter(
        np.flatnonzero(is_clause), pl.Series(np.where(under_noun, "acl", "advcl"), dtype=pl.String)
    )
    return terms.with_columns(
        relation=name.zip_with(pl.Series(marker >= 0), relation),
        head=np.where(is_object | is_clause, governor, heads),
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
