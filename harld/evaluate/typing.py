"""The typing test: a one-meaning word, under a name that is not listed, must find its ancestors."""

from collections.abc import Iterator

import polars as pl
from scipy.sparse import csr_array

from harld.align import paper
from harld.align.alignment import align
from harld.align.graph import NEAR_STEPS, ancestor_steps
from harld.evaluate import gold
from harld.evaluate.baselines import blind_links, linkers
from harld.evaluate.figures import Figure, proportion
from harld.evaluate.renaming import Renamer
from harld.evaluate.subject import Subject, UntestableError
from harld.lexicon.model import Lexicon

CASES = 2000


def measure(subject: Subject) -> list[Figure]:
    renamer = Renamer(subject)
    figures = [one for lexicon in subject.lexicons for one in _measure(subject, renamer, lexicon)]
    if not figures:
        raise UntestableError("no word has one meaning in a lexicon's taxonomy.")
    return figures


def _measure(subject: Subject, renamer: Renamer, lexicon: Lexicon) -> Iterator[Figure]:
    known = gold.one_meaning_senses(renamer.inventory, lexicon).filter("held_out")
    known = known.filter(pl.col("synset").is_in(lexicon.parents["source"].implode()))
    cases = gold.with_unknown_names(gold.some(known, CASES, subject.seed))
    if cases.is_empty():
        return
    trial, senses = renamer.renamed(cases), cases["sense"]
    types = {
        system: align(trial, lexicon, settings, senses, subject.jobs, subject.definitions(lexicon))[
            1
        ]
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
    """The cases with the `steps` up to their top type: null or under 1 if it is no ancestor."""
    tops = types.filter(pl.col("sense").is_first_distinct()).join(cases, on="sense")
    found = gold.steps_up(steps, tops["synset_right"], tops["synset"])
    tops = tops.select("sense", "asserted", steps=found)
    return cases.join(tops, on="sense", how="left").with_columns(
        pl.col("asserted").fill_null(False)
    )


def _scores(cases: pl.DataFrame) -> dict[str, pl.Series]:
    near = cases["steps"].is_between(1, NEAR_STEPS).fill_null(False)
    return {
        f"top type is an ancestor within {NEAR_STEPS} steps": near,
        "a type is asserted": cases["asserted"],
        "asserted types that are ancestors": cases.filter("asserted")["steps"] > 0,
    }
