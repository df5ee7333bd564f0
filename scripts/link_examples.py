"""Training examples for the link and type networks, made from WordNet with no labelling.

No example comes from a synset that `harld evaluate` holds out.
"""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from training import with_signals

from harld.align.graph import NEAR_STEPS, Graph
from harld.align.link_signals import link_candidates, link_signals, rivalry_signals
from harld.align.linker import OTHER_CASE
from harld.align.profiles import Profiler
from harld.align.type_signals import type_signals
from harld.align.use_signals import UseComparer
from harld.core.tables import Inventory, best
from harld.evaluate import gold
from harld.lexicon.model import Lexicon, lookup_key

# Words renamed at once, of each sort. A renamed word no longer helps its neighbours.
CASES = {"alias": 1500, "sibling": 1200, "own name": 600, "namesake": 250, "stranger": 900}
TYPE_CASES = 2500


class Form(NamedTuple):
    """What is missing from an inventory or a lexicon, as in those that users bring."""

    tags: bool = True
    capitals: bool = True
    labels: bool = True
    members: int = 200
    with_rows: float = 1.0  # the share of members that have senses of their own
    intact: float = 1.0  # the share of members not swapped for any name, most of them unlisted
    glosses: bool = True
    counts: bool = True


FORMS = [
    Form(),
    Form(with_rows=0),
    Form(),
    Form(members=30, with_rows=0.1),
    Form(tags=False, with_rows=0),
    Form(tags=False, capitals=False, labels=False, with_rows=0.02),
    Form(labels=False, members=12, counts=False),
    Form(glosses=False, counts=False),
    Form(intact=0.1, with_rows=0.1),
]


def examples(
    inventory: Inventory, lexicon: Lexicon, seed: int
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """For each form, candidate links and candidate types with their signals, answers and `case`."""
    known = gold.one_meaning_senses(inventory, lexicon).filter(~pl.col("held_out"))
    for number, form in enumerate(FORMS):
        lot = f"{seed} {number}"
        graph, whole = Graph(plainer(lexicon, form)), poorer(inventory, form, lot)
        yield (
            link_examples(whole, graph, link_cases(inventory, lexicon, known, lot, CASES), form),
            type_examples(whole, graph, type_cases(known, lot), form),
        )


def link_cases(
    inventory: Inventory, lexicon: Lexicon, known: pl.DataFrame, lot: str, counts: dict[str, int]
) -> pl.DataFrame:
    sorts = {
        "alias": gold.with_aliases(known, lexicon, lot),
        "sibling": _siblings(known, lexicon, lot),
        "own name": known.with_columns(alias="lemma"),
        "namesake": _namesakes(inventory, lexicon, lot),
        "stranger": _strangers(inventory, known, lexicon, lot),
    }
    drawn = [
        gold.some(sorts[s], n, lot + s).with_columns(sort=pl.lit(s)) for s, n in counts.items()
    ]
    drawn.append(pl.DataFrame(schema={"sibling": pl.UInt32}))
    return pl.concat(drawn, how="diagonal").unique("word", keep="first").sort("sense")


def _siblings(known: pl.DataFrame, lexicon: Lexicon, lot: str) -> pl.DataFrame:
    """Most synsets have no ambiguous lemma, so they take the place of a `sibling` that has."""
    above = pl.concat([lexicon.parents, lexicon.relations.filter(kind="similar").drop("kind")])
    ambiguous = gold.listed(lexicon).filter(pl.col("meanings") > 1)
    siblings = ambiguous.join(above, left_on="synset", right_on="source")
    siblings = siblings.select("target", sibling="synset", alias="lemma")
    found = known.join(above, left_on="synset", right_on="source").join(siblings, on="target")
    found = found.filter(pl.col("sibling") != pl.col("synset")).sort("sense", "sibling", "alias")
    return _one_each(found.drop("target"), lot)


def _namesakes(inventory: Inventory, lexicon: Lexicon, lot: str) -> pl.DataFrame:
    """Names that WordNet lacks, called by a like name that it lists: some other Smith."""
    names = inventory.words.filter(pos="NP").with_columns(key=lookup_key())
    is_listed = pl.col("key").is_in(gold.listed(lexicon).filter("capital")["key"].implode())
    names = names.filter(pl.col("lemma").str.contains(r"^\p{Lu}\p{Ll}+$"))
    senses = inventory.senses.filter(cid=0).join(names.filter(~is_listed), on="word")
    aliases = names.filter(is_listed).select("word", alias="lemma")
    members = best(inventory.related, 20).join(aliases, on="word").select("sense", "alias")
    found = senses.select("sense", "word", "lemma", "pos", "frequency").join(members, on="sense")
    return _one_each(found.sort("sense", "alias"), lot)


def _strangers(
    inventory: Inventory, known: pl.DataFrame, lexicon: Lexicon, lot: str
) -> pl.DataFrame:
    """Any sense under an unrelated name: noise, or a meaning that WordNet lacks."""
    senses = inventory.senses.filter("induced").join(inventory.words, on="word").sort("sense")
    ambiguous = gold.with_aliases(known, lexicon, lot).select("pos", "alias")
    names = pl.concat([known.select("pos", alias="lemma"), ambiguous])
    place = pl.int_range(pl.len()).shuffle(_seed(lot)).over("pos")
    found = senses.with_columns(place=place).join(names.with_columns(place=place), ["pos", "place"])
    return found.select("sense", "word", "lemma", "pos", "frequency", "alias")


def _seed(lot: str) -> int:
    return int(gold.draw([0], lot)[0] * 2**31)


def _one_each(cases: pl.DataFrame, lot: str) -> pl.DataFrame:
    shuffled = cases.sample(fraction=1, shuffle=True, seed=_seed(lot))
    return shuffled.unique("sense", keep="first").sort("sense")


def poorer(inventory: Inventory, form: Form, lot: str) -> Inventory:
    related = best(inventory.related, form.members)
    if form.with_rows < 1:
        has_row = pl.lit(gold.draw(inventory.senses["sense"], lot) < form.with_rows)
        related = related.with_columns(target=pl.when(has_row.gather("sense")).then("target"))
    if form.intact < 1:
        random, size = np.random.default_rng(_seed(lot)), len(related)
        names = random.choice(inventory.words.filter(pos="NP")["word"], size)
        related = related.with_columns(
            word=np.where(random.random(size) < form.intact, related["word"], names)
        )
    hypernyms = inventory.hypernyms if form.labels else inventory.hypernyms.clear()
    return dataclasses.replace(inventory, related=related, hypernyms=hypernyms)


def plainer(lexicon: Lexicon, form: Form) -> Lexicon:
    if not form.counts:
        synsets, senses = lexicon.synsets, lexicon.senses
        lexicon = dataclasses.replace(
            lexicon,
            synsets=synsets.with_columns(topic=None),
            senses=senses.with_columns(count=0, rank="rank" if form.glosses else 1),
        )
    if not form.glosses:
        lexicon = dataclasses.replace(lexicon, gloss_words=lexicon.gloss_words.clear())
    return lexicon


def _profiler(inventory: Inventory, graph: Graph, cases: pl.DataFrame, form: Form) -> Profiler:
    inventory = gold.renamed(inventory, cases)
    words = inventory.words if form.tags else inventory.words.with_columns(pos=pl.lit(""))
    words = words if form.capitals else words.with_columns(pl.col("lemma").str.to_lowercase())
    return Profiler(dataclasses.replace(inventory, words=words), graph)


def link_examples(
    inventory: Inventory,
    graph: Graph,
    cases: pl.DataFrame,
    form: Form,
    uses: UseComparer | None = None,
) -> pl.DataFrame:
    profiler = _profiler(inventory, graph, cases, form)
    profile = profiler.profile(cases["sense"].to_numpy())
    about = cases.select("sense", "sort", "pos", "frequency", "sibling", answer="synset")
    is_sibling = pl.col("synset") == pl.col("sibling")
    candidates = (
        link_candidates(profiler, profile)
        .join(about.with_row_index("row"), on="row")
        .with_columns(synset=pl.when(is_sibling).then("answer").otherwise("synset"))
        .sort("row", "synset", "rank")
        .unique(["row", "synset"], keep="first", maintain_order=True)
        .with_columns(right=pl.col("synset").eq_missing(pl.col("answer")))
    )
    signals = link_signals(profiler, profile, candidates, uses)
    parts = []
    for withheld in (False, True):
        is_kept = ~candidates["right"] | (not withheld)
        if withheld:
            is_kept &= candidates["sort"].is_in(["alias", "sibling"])
        some = {name: values[is_kept.to_numpy()] for name, values in signals.items()}
        rivals = candidates.filter(is_kept)
        some |= rivalry_signals(rivals, some) | {
            "sibling": (rivals["sort"] == "sibling").to_numpy()
        }
        about = rivals.select(
            *("sense", "sort", "pos", "frequency", "answer", "right", "rank"),
            withheld=withheld,
            prior=pl.col("other_case") * OTHER_CASE,
        )
        parts.append(with_signals(about, some))
    return pl.concat(parts)


def type_cases(known: pl.DataFrame, lot: str) -> pl.DataFrame:
    """Some keep their last word, as the phrases that a lexicon lacks have one."""
    cases = gold.some(known, TYPE_CASES, lot).filter(pl.col("pos").is_in(["NN", "NP", "VB"]))
    head = pl.col("lemma").str.extract("( .*)$").fill_null("")
    return gold.with_unknown_names(cases).with_columns(pl.col("alias") + head)


def type_examples(
    inventory: Inventory,
    graph: Graph,
    cases: pl.DataFrame,
    form: Form,
    uses: UseComparer | None = None,
) -> pl.DataFrame:
    profiler = _profiler(inventory, graph, cases, form)
    candidates, signals = type_signals(profiler, profiler.profile(cases["sense"].to_numpy()), uses)
    about = cases[candidates["row"]].select("sense", "pos", "frequency", answer="synset")
    steps = gold.steps_up(graph.steps, about["answer"], candidates["synset"])
    about = about.with_columns(near=(steps > 0) & (steps <= NEAR_STEPS), ancestor=steps > 0)
    return with_signals(about, signals)
