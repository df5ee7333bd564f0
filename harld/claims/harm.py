"""Holding back the neighbours, hypernyms, clues and types that would insult or accuse."""

import dataclasses
from collections.abc import Callable, Sequence

import polars as pl

from harld.claims.offence import Offence, insulting_synsets, offending_synsets
from harld.core.exclusion import clue_words, mentions
from harld.core.published import IS_SHOWN
from harld.core.tables import Alignment, Inventory, is_name, is_proper
from harld.lexicon.model import Lexicon, lookup_key


def without_harm(
    inventory: Inventory, alignment: Alignment, lexicons: Sequence[Lexicon], language: str
) -> tuple[Inventory, Alignment]:
    offence, words, senses = Offence.of(lexicons, language), inventory.words, inventory.senses
    insults = words.select(offence.is_insult()).to_series()
    unfit = words.select(offence.is_unfit_for_names()).to_series()
    of_proper = pl.lit(_are_proper(words, lexicons).gather(senses["word"])).gather("sense")

    def is_barred(always: pl.Expr, for_names: pl.Expr) -> pl.Expr:
        return (always | (of_proper & for_names)).fill_null(False)

    insulting, offending = (
        _is_synset(lexicons, synsets) for synsets in (insulting_synsets, offending_synsets)
    )
    # "Pig" is a fair neighbour of "cow", unless it is meant in the sense that insults.
    is_meant = [
        pl.col("target").is_in(alignment.links.filter(kind)["sense"].implode())
        for kind in (insulting, offending)
    ]
    is_named = [pl.lit(flags).gather("word") for flags in (insults, unfit)]
    held_back = ~IS_SHOWN | is_barred(*is_meant) | is_barred(*is_named)

    # A text doesn't tell its words' parts of speech, and "Mickey" is more often a name.
    barred_words = [words.filter(flags, ~is_proper())["lemma"] for flags in (insults, unfit)]
    is_bad_clue = is_barred(*(mentions(clue_words(), some) for some in barred_words))
    inventory = dataclasses.replace(
        inventory,
        related=inventory.related.with_columns(held_back=held_back),
        hypernyms=inventory.hypernyms.with_columns(held_back=held_back),
        clues=inventory.clues.filter(~is_bad_clue),
    )

    def evidence(flags: pl.Series) -> pl.Expr:
        lemmas = words["lemma"].filter(flags).implode()
        return pl.col("evidence").list.filter(~pl.element().is_in(lemmas))

    fair = pl.when(of_proper).then(evidence(unfit)).otherwise(evidence(insults))
    # A guess about a name may be read as a claim about its bearer.
    of_name = pl.lit(words.select(is_name()).to_series().gather(senses["word"])).gather("sense")
    links, types = (
        matches.filter(pl.col("asserted") | ~of_name).with_columns(evidence=fair)
        for matches in (alignment.links, alignment.types)
    )
    return inventory, dataclasses.replace(
        alignment,
        # A word's own entry may say that it is an insult. A name's may not.
        links=links.filter(~(of_proper & offending)),
        types=types.filter(~is_barred(insulting, offending)),
    )


def _are_proper(words: pl.DataFrame, lexicons: Sequence[Lexicon]) -> pl.Series:
    """A lemmatizer lowers the capital of an adjective like "Saudi", so the lexicons are asked."""
    capitals = [one.senses.filter(pl.col("lemma").str.contains(r"^\p{Lu}")) for one in lexicons]
    keys = [key for senses in capitals for key in senses.select(lookup_key()).to_series()]
    return words.select(
        is_proper() | ((pl.col("pos") == "JJ") & lookup_key().is_in(keys))
    ).to_series()


def _is_synset(lexicons: Sequence[Lexicon], chosen: Callable[[Lexicon], pl.Series]) -> pl.Expr:
    """Whether a match's `synset` is among those that are chosen of its `lexicon`."""
    tests = (
        (pl.col("lexicon") == one.name)
        & pl.col("synset").is_in(one.synsets["id"].gather(chosen(one)).implode())
        for one in lexicons
    )
    return pl.any_horizontal(pl.lit(False), *tests)
