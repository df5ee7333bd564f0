"""The typing test: a one-meaning word, under a name that is not listed, must find its ancestors."""

from collections.abc import Iterator

import polars as pl
from scipy.sparse import csr_array

from harld.align import paper
from harld.align.alignment import align
from harld.align.graph import NEAR_STEPS
from harld.evaluate import gold
from harld.evaluate.baselines import blind_links, linkers
from harld.evaluate.figures import Figure, proportion
from harld.evaluate.subject import Subject
from harld.lexicon.model import Lexicon
from harld.lexicon.taxonomy import ancestor_steps

CASES = 2000


def measure(subject: Subject) -> list[Figure]:
    return subject.in_each_lexicon(_measure, "no word has one meaning in a lexicon's taxonomy.")


def _measure(subject: Subject, lexicon: Lexicon) -> Iterator[Figure]:
    known = gold.one_meaning_senses(subject.renamer.inventory, lexicon).filter("held_out")
    known = known.filter(pl.col("synset").is_in(lexicon.parents["source"].implode()))
    cases = gold.with_unknown_names(gold.some(known, CASES, subject.seed))
    if cases.is_empty():
        return
    trial, senses = subject.renamer.renamed(cases), cases["sense"]
    types = {
        system: align(
            trial, lexicon, settings, senses, subject.jobs, subject.definitions(lexicon)
        ).types
        for system, settings in linkers(subject.build.settings).items()
    }
    # As in the paper's Table 10, a baseline is Algorithm 3 over the baseline's links.
    for system, links in blind_links(trial, lexicon, subject.seed).items():
        types[system] = paper.assign_types(trial, lexicon, links, senses).with_columns(
            asserted=True
        )
    steps = ancestor_steps(lexicon)
    outcomes = {system: _outcomes(cases, found, steps) for system, found in types.items()}
    for kind, is_kind in gold.KINDS.items():
        test = f"typing {kind} in {lexicon.name}"
        for system, outcome in outcomes.items() if len(cases.filter(is_kind)) else ():
            scores = _scores(outcome.filter(is_kind))
            yield from (proportion(test, name, system, s) for name, s in scores.items())


def _outcomes(cases: pl.DataFrame, types: pl.DataFrame, steps: csr_array) -> pl.DataFrame:
    """The cases with the steps up to their `top` type, and to their `asserted` one.

    Steps are null if there is no such type, and under 1 if it is no ancestor.
    """
    for name, is_it in (("top", pl.col("sense").is_first_distinct()), ("asserted", "asserted")):
        found = types.filter(is_it).unique("sense", keep="first").join(cases, on="sense")
        ups = gold.steps_up(steps, found["synset_right"], found["synset"])
        cases = cases.join(found.select("sense", **{name: ups}), on="sense", how="left")
    return cases


def _scores(cases: pl.DataFrame) -> dict[str, pl.Series]:
    near = cases["top"].is_between(1, NEAR_STEPS).fill_null(False)
    return {
        f"top type is an ancestor within {NEAR_STEPS} steps": near,
        "a type is asserted": cases["asserted"].is_not_null(),
        "asserted types that are ancestors": cases["asserted"].drop_nulls() > 0,
    }
