"""The TIGER labels of spaCy's German pipelines, turned into those of its English ones."""

import numpy as np
import polars as pl

_RENAMED = {
    **dict.fromkeys(("sb", "sbp"), "nsubj"),
    **dict.fromkeys(("oa", "oa2", "og"), "dobj"),
    **dict.fromkeys(("mo", "ng", "ams"), "advmod"),
    **dict.fromkeys(("pnc", "nmc", "adc"), "compound"),
    **dict.fromkeys(("cp", "cm", "pm", "ac"), "mark"),
    **dict.fromkeys(("ag", "cc", "mnr"), "nmod"),
    **dict.fromkeys(("ep", "ph"), "expl"),
    "app": "appos",
    "cd": "cc",
    "cj": "conj",
    "da": "dative",
    "oc": "xcomp",
    "par": "parataxis",
    "pd": "attr",
    "rc": "relcl",
    "re": "acl",
    "svp": "prt",
    "ROOT": "ROOT",
}
# What a member of a noun phrase's kernel (nk) is, by its part of speech.
_KERNEL = {"ADJ": "amod", "NUM": "nummod", "NOUN": "appos", "PROPN": "appos", "ADV": "advmod"}
_NOMINALS = ("NOUN", "PROPN", "PRON", "NUM")


def is_tiger(tokens: pl.DataFrame) -> bool:
    return bool(tokens["relation"].is_in(["nk", "sb"]).any())


def from_tiger(tokens: pl.DataFrame) -> pl.DataFrame:
    """The tokens, whose `head` is a row number, with other relations and heads."""
    label, upos, head = pl.col("relation"), pl.col("upos"), pl.col("head")
    under_preposition = (label == "nk") & upos.is_in(_NOMINALS) & (upos.gather(head) == "ADP")
    relation = (
        pl.when(under_preposition)
        .then(pl.lit("pobj"))
        .when(label == "nk")
        .then(upos.replace_strict(_KERNEL, default="det"))
        .when((upos == "ADP") & ~label.is_in(["svp", "ac", "cm"]))
        .then(pl.lit("prep"))
        .otherwise(label.replace_strict(_RENAMED, default="dep"))
    )
    # TIGER hangs the last conjunct under "und".
    heads = tokens["head"].to_numpy()
    skips_conjunction = tokens.select((label == "cj") & (label.gather(head) == "cd")).to_series()
    return tokens.with_columns(
        relation=relation, head=np.where(skips_conjunction.to_numpy(), heads[heads], heads)
    )
