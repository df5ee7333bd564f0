"""The linking test: a one-meaning word, renamed to an ambiguous synonym, must find its synset."""

from collections.abc import Iterator

import polars as pl

from harld.align.alignment import align
from harld.core.tables import Inventory
from harld.evaluate import gold
from harld.evaluate.baselines import blind_links, linkers
from harld.evaluate.figures import Figure, proportion
from harld.evaluate.subject import Subject
from harld.lexicon.model import Lexicon

CASES = 2000
SURE = 0.9


def measure(subject: Subject) -> list[Figure]:
    return subject.in_each_lexicon(
        _measure, "no word has one meaning in a lexicon and an ambiguous synonym."
    )


def _measure(subject: Subject, lexicon: Lexicon) -> Iterator[Figure]:
    known = gold.one_meaning_senses(subject.renamer.inventory, lexicon).filter("held_out")
    cases = gold.some(gold.with_aliases(known, lexicon, subject.seed), CASES, subject.seed)
    if cases.is_empty():
        return
    trial = subject.renamer.renamed(cases)
    present = _outcomes(subject, trial, lexicon, cases)
    absent = _outcomes(subject, trial, gold.withheld(lexicon, cases["synset"]), cases)
    for kind, is_kind in gold.KINDS.items():
        test = f"linking {kind} to {lexicon.name}"
        for system in present if len(cases.filter(is_kind)) else ():
            scores = _scores(present[system].filter(is_kind), absent[system].filter(is_kind))
            yield from (proportion(test, name, system, s) for name, s in scores.items())


def _outcomes(
    subject: Subject, trial: Inventory, lexicon: Lexicon, cases: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """For each system, the cases with whether they were `linked`, `guessed` right, or both."""
    links = {
        system: align(
            trial, lexicon, settings, cases["sense"], subject.jobs, subject.definitions(lexicon)
        ).links
        for system, settings in linkers(subject.build.settings).items()
    } | blind_links(trial, lexicon, subject.seed)
    linked = pl.col("asserted").fill_null(False)
    guessed = pl.col("synset_right").eq_missing(pl.col("synset"))
    return {
        system: cases.join(found, on="sense", how="left").with_columns(
            linked=linked, guessed=guessed, right=linked & guessed
        )
        for system, found in links.items()
    }


def _scores(present: pl.DataFrame, absent: pl.DataFrame) -> dict[str, pl.Series]:
    links = present.filter("linked")
    scores = {
        "right, counting no link as wrong": present["right"],
        "no link when the synset is withheld": ~absent["linked"],
        "links that are right": links["right"],
        "best guess is right, asserted or not": present["guessed"],
    }
    if "confidence" in links.columns:
        is_sure = pl.col("confidence") >= SURE
        both = pl.concat([present, absent]).filter("linked", is_sure)
        scores |= {
            f"links at {SURE} or more": links["confidence"] >= SURE,
            "those that are right": links.filter(is_sure)["right"],
            "the same, with the withheld cases": both["right"],
        }
    return scores
