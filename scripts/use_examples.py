"""Training examples for the networks that also see a sense's uses.

Words are renamed in the text and encoded again. Real ambiguous words come from SemCor's tuning
half: a sense's answer is the commonest synset among the labelled uses that fall to it.
"""

import dataclasses
from collections.abc import Iterator

import numpy as np
import polars as pl
from link_examples import (
    Form,
    link_cases,
    link_examples,
    plainer,
    poorer,
    type_cases,
    type_examples,
)

from harld.align.graph import Graph
from harld.align.use_signals import UseComparer
from harld.core.dense import row_dots
from harld.core.tables import Inventory
from harld.core.uses import WORD, centre_vectors, in_sense_space, metric_of
from harld.encoder.bulk import encode_uses
from harld.evaluate import gold
from harld.evaluate.subject import Subject
from harld.lexicon.model import Lexicon, lookup_key

# A sibling's lemma is no lemma of the answer, which the encoder would notice, so there are none.
CASES = {"alias": 2500, "own name": 2000, "namesake": 900, "stranger": 600}
FORMS = [Form(), Form(counts=False, labels=False), Form(tags=False, glosses=False)]
# SemCor has meanings that another corpus lacks. A use that is this much farther from a sense's
# centre than its own uses are says nothing of it.
FARTHEST = 1.15
FEWEST_USES, LEAST_SHARE = 2, 0.5


def examples_with_uses(
    subject: Subject, lexicon: Lexicon, semcor: pl.DataFrame, seed: int
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    renamer, lot, definitions = subject.renamer, str(seed), subject.definitions(lexicon)
    inventory = renamer.inventory
    known = gold.one_meaning_senses(inventory, lexicon).filter(~pl.col("held_out"))
    made_up, unknown = link_cases(inventory, lexicon, known, lot, CASES), type_cases(known, lot)
    real = real_cases(subject, inventory, lexicon, semcor).with_columns(
        sibling=pl.lit(None, pl.UInt32)
    )
    trials = [(renamer.renamed(cases), cases) for cases in (made_up, unknown)]
    for form in FORMS:

        def found(make, trial: Inventory, cases: pl.DataFrame, lexicon: Lexicon, form=form):
            graph, uses = Graph(plainer(lexicon, form)), UseComparer(trial, definitions)
            return make(poorer(trial, form, lot), graph, cases, form, uses)

        links = [
            found(link_examples, *trials[0], lexicon),
            found(link_examples, inventory, real, without_counts_of(lexicon, semcor)),
        ]
        yield pl.concat(links), found(type_examples, *trials[1], lexicon)


def without_counts_of(lexicon: Lexicon, semcor: pl.DataFrame) -> Lexicon:
    """WordNet's tag counts, and so its sense order, come from SemCor, and would give these uses'
    answers away. Senses that had counts are put in the order of what is left, or else at random."""
    seen = semcor.group_by(key="meaning").len()
    senses = lexicon.senses.join(seen, on="key", how="left", maintain_order="left")
    count = (pl.col("count").cast(pl.Int64) - pl.col("len").fill_null(0)).clip(0)
    senses = senses.with_columns(
        part=lexicon.synsets["part"].gather(senses["synset"]),
        order=pl.when(pl.col("count") > 0)
        .then(-count - gold.draw(senses["key"], "order"))
        .otherwise("rank"),
        count=count,
    )
    rank = pl.col("order").rank("ordinal").over(lookup_key(), "part")
    return dataclasses.replace(lexicon, senses=senses.with_columns(rank=rank))


def real_cases(
    subject: Subject, inventory: Inventory, lexicon: Lexicon, semcor: pl.DataFrame
) -> pl.DataFrame:
    uses = semcor.join(inventory.words, on=["lemma", "pos"]).join(
        lexicon.senses.select("synset", meaning="key"), on="meaning"
    )
    uses = uses.sort("id").with_row_index("use")
    vectors = encode_uses(subject.cluster_inputs.encoding.encoder, uses)
    options = uses.join(inventory.senses.select("sense", "word"), on="word").sort("use", "sense")
    centres = centre_vectors(inventory.centres[options["sense"]])
    apart = vectors[options["use"]] - centres
    points = in_sense_space(apart, metric_of(inventory.encoder))
    # Unit vectors lie at a mean squared distance of 1 - |c|^2 from their mean, c.
    spread = np.maximum(1 - row_dots(centres[:, WORD], centres[:, WORD]), 1e-6)
    options = options.with_columns(
        distance=row_dots(points, points), reach=row_dots(apart[:, WORD], apart[:, WORD]) / spread
    )
    nearest = options.sort("use", "distance").unique("use", keep="first")
    votes = nearest.filter(pl.col("reach") <= FARTHEST).group_by("sense", "synset").len()
    is_clear = pl.col("len") > LEAST_SHARE * pl.sum("len").over("sense")
    answers = votes.filter(is_clear, pl.col("len") >= FEWEST_USES).join(
        inventory.senses, on="sense"
    )
    cases = answers.join(inventory.words, on="word").sort("sense")
    # A word may have several cases, and keeps its name, so none of them names it.
    return cases.with_columns(word=pl.lit(None, pl.UInt32), alias="lemma", sort=pl.lit("real"))
