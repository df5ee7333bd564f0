"""Which words and synsets insult, and which accuse.

An insult, slurs and obscenities among them, is never said of another word. An accusation, such as
"murderer" or "fraud", is a fair neighbour of its like, but is never said of a name or a people.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import polars as pl

from harld.core.languages import language, primary_subtag
from harld.core.tables import is_proper
from harld.lexicon.counterparts import counterparts, wordnet_synsets
from harld.lexicon.model import PART_OF_TAG, Lexicon, embedded_wordnet, likelihood, lookup_key
from harld.lexicon.taxonomy import with_descendants

# WordNet's usage labels, the classes whose kinds insult or accuse, and the words by which the
# definition of a kind of person shows an insult.
_LABELS = "disparagement%1:10:00::", "ethnic_slur%1:10:00::", "obscenity%1:10:00::"
_INSULTING = "simpleton%1:18:00::", "unpleasant_person%1:18:00::"
_ACCUSING = (
    *("bad_person%1:18:00::", "unwelcome_person%1:18:00::", "bigot%1:18:00::"),
    *("terrorist%1:18:00::", "racist%1:18:00::", "killer%1:18:00::", "prostitute%1:18:00::"),
    *("dictator%1:18:00::", "extremist%1:18:00::", "fascist%1:18:00::", "addict%1:18:00::"),
    *("drunkard%1:18:00::", "coward%1:18:00::", "lunatic%1:18:00::"),
)
_TELLTALES = (
    *("derogatory", "disparage", "slur", "insult", "stupid", "foolish", "despicable"),
    *("contemptible", "worthless", "promiscuous"),
)
# These are peoples' own names. They have a label only for a synonym's sake.
_LABELLED_BY_MISTAKE = "black%1:18:00::", "indian%1:18:00::"
# The part of a word's uses that must offend: for it to count as an insult, and for it to be kept
# away from names.
_MOSTLY, _OFTEN = 0.5, 0.02


@cache
def _insulting() -> pl.Series:
    wordnet = embedded_wordnet()
    is_labelled = pl.col("target").is_in(wordnet_synsets(_LABELS).implode())
    labelled = wordnet.relations.filter(is_labelled, kind="exemplifies")["source"]
    glosses = wordnet.gloss_words.filter(pl.col("word").is_in(_TELLTALES), ~pl.col("example"))
    told = glosses.join(wordnet.synsets.filter(topic="noun.person"), on="synset")["synset"]
    found = pl.concat([labelled, told, with_descendants(wordnet, wordnet_synsets(_INSULTING))])
    return found.filter(~found.is_in(wordnet_synsets(_LABELLED_BY_MISTAKE).implode()))


@cache
def _offending() -> pl.Series:
    """Named people are left out: WordNet's assassins don't make their surnames accusations."""
    wordnet = embedded_wordnet()
    found = with_descendants(wordnet, wordnet_synsets(_ACCUSING))
    people = wordnet.relations.filter(kind="instance_hypernym")["source"]
    return pl.concat([_insulting(), found.filter(~found.is_in(people.implode()))])


def insulting_synsets(lexicon: Lexicon) -> pl.Series:
    return counterparts(lexicon, _insulting())


def offending_synsets(lexicon: Lexicon) -> pl.Series:
    """Those that insult or accuse."""
    return counterparts(lexicon, _offending())


@dataclass(frozen=True)
class Offence:
    """Words as they are looked up: each `key` with its `part` of speech, or none for any."""

    insults: pl.DataFrame
    unfit_for_names: pl.DataFrame

    @classmethod
    def of(cls, lexicons: Sequence[Lexicon], tag: str) -> Self:
        """By the language's own list, the lexicons and, for English, the embedded WordNet."""
        known = [*lexicons, *([embedded_wordnet()] if primary_subtag(tag) == "en" else [])]
        slurs = pl.DataFrame({"key": sorted(language(tag).slurs)}, {"key": pl.String})
        slurs = slurs.with_columns(part=pl.lit(None, pl.String))
        insults = [_words(one, insulting_synsets(one), _MOSTLY) for one in known]
        unfit = [_words(one, offending_synsets(one), _OFTEN) for one in known]
        return cls(pl.concat([slurs, *insults]), pl.concat([slurs.clear(), *unfit]))

    def is_insult(self) -> pl.Expr:
        """For rows with `lemma` and `pos`."""
        return _is_among(self.insults)

    def is_unfit_for_names(self) -> pl.Expr:
        # Peter and Fox are just names. "Terrorist" accuses as an adjective too.
        accuses = _is_among(self.unfit_for_names, adjectives_as="n") & ~is_proper()
        return self.is_insult() | accuses


def _words(lexicon: Lexicon, synsets: pl.Series, least_share: float) -> pl.DataFrame:
    senses = lexicon.senses.with_columns(pl.col("count").fill_null(0), pl.col("rank").fill_null(1))
    part = lexicon.synsets["part"].gather(senses["synset"])
    offending = (likelihood() * pl.col("synset").is_in(synsets.implode())).sum()
    shares = senses.group_by(part, key=lookup_key()).agg(share=offending / likelihood().sum())
    return shares.filter(pl.col("share") >= least_share).select("key", "part")


def _is_among(words: pl.DataFrame, adjectives_as: str = "a") -> pl.Expr:
    """A plural that was taken for a lemma counts too."""
    part = pl.col("pos").replace_strict(PART_OF_TAG | {"JJ": adjectives_as}, default="n")
    tagged = words.select(pl.concat_str("key", "part", separator="#")).to_series().drop_nulls()
    in_any_part = words.filter(pl.col("part").is_null())["key"]
    return pl.any_horizontal(
        key.is_in(in_any_part.implode()) | (key + "#" + part).is_in(tagged.implode())
        for key in (lookup_key(), lookup_key().str.strip_suffix("s"))
    )
