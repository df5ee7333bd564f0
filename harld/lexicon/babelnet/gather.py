"""Gathering the part of BabelNet that an inventory's words reach, as a `Lexicon`."""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import polars as pl

from harld.core import progress
from harld.core.errors import HarldError
from harld.core.languages import primary_subtag
from harld.core.settings.lexicons import LexiconSettings
from harld.core.tables import Inventory, best
from harld.lexicon.babelnet.answers import Answers
from harld.lexicon.babelnet.choose import names_babelnet, open_source
from harld.lexicon.babelnet.source import IRI_PREFIX, Fact, Source
from harld.lexicon.glosses import TEXTS, with_gloss_words
from harld.lexicon.model import Lexicon, about, embedded_wordnet
from harld.lexicon.source import LexiconSource
from harld.remote.addresses import KEY_VARIABLE
from harld.remote.http import KeyRefused, RemoteError

NAME = "babelnet"
HOPS = 3  # as far up as a type can be
_NEIGHBOURS, _HYPERNYMS = 10, 3
_BATCHES_A_ROUND = 5
_ENOUGH_MISSES = 100
_NOTICE = (
    "Links to BabelNet (https://babelnet.org), which is under the BabelNet Non-Commercial "
    "License (https://babelnet.org/license). None of BabelNet's own content is included."
)


@dataclass(frozen=True)
class BabelNet(LexiconSource):
    asked_as = NAME

    identity: object
    most_lemmas: int | None
    source: Source = field(compare=False)
    cache: Path = field(compare=False)

    @classmethod
    def named_by(cls, value: str, settings: LexiconSettings, cache: Path) -> Self | None:
        if not names_babelnet(value):
            return None
        source = open_source(value, settings.language, settings.babelnet_timeout, cache)
        return cls(settings.language, [], source.identity, settings.babelnet_lemmas, source, cache)

    def read(self, inventory: Inventory) -> list[Lexicon]:
        lemmas = wanted_lemmas(inventory, self.most_lemmas)
        return [gather(self.source, lemmas, self.language, self.cache)]


def wanted_lemmas(inventory: Inventory, limit: int | None = None) -> list[str]:
    """The lemmas that have senses or are a sense's best evidence, most frequent first."""
    mentions = pl.concat(
        [
            inventory.senses.filter("induced").select("word", is_own=True),
            best(inventory.related, _NEIGHBOURS).select("word", is_own=False),
            best(inventory.hypernyms, _HYPERNYMS).select("word", is_own=False),
        ]
    )
    words = mentions.group_by("word").agg(pl.col("is_own").any(), mentions=pl.len())
    lemmas = (
        words.join(inventory.words, on="word")
        .group_by("lemma")
        .agg(pl.col("frequency").sum(), pl.col("is_own").any(), pl.col("mentions").sum())
        .sort("frequency", "is_own", "mentions", "lemma", descending=[True, True, True, False])
    )
    return lemmas["lemma"].to_list()[:limit]


def gather(source: Source, lemmas: list[str], language: str, cache: Path) -> Lexicon:
    """The lemmas' synsets and their near ancestors. It fails rather than leave a lemma out."""
    synsets: dict[str, list[Fact]] = {}
    size = source.batch * _BATCHES_A_ROUND
    with (
        closing(Answers(source, cache)) as answers,
        progress.task("Asking BabelNet", len(lemmas)) as listener,
    ):
        for done in range(0, len(lemmas), size):
            try:
                _add(synsets, lemmas[done : done + size], answers, source.synset_questions)
            except RemoteError as error:
                raise _stopped(source, error, done, len(lemmas)) from None
            listener.advance(len(lemmas[done : done + size]))
            # Another vocabulary than the one assumed would look like an empty BabelNet.
            if not synsets and done + size >= min(len(lemmas), _ENOUGH_MISSES):
                answers.forget()
                raise HarldError(
                    f"{source.name} knows none of the commonest lemmas in the language "
                    f"{language}. See whether it is BabelNet with: harld check-babelnet"
                )
    return _lexicon(synsets, language)


def _add(
    synsets: dict[str, list[Fact]], lemmas: list[str], answers: Answers, questions: tuple[str, ...]
) -> None:
    found = answers.get("lemma", lemmas)
    level = dict.fromkeys(synset for facts in found.values() for _, synset in facts)
    for _ in range(HOPS + 1):
        new = [synset for synset in level if synset not in synsets]
        for question in questions:
            for synset, facts in answers.get(question, new).items():
                synsets.setdefault(synset, []).extend(facts)
        level = dict.fromkeys(v for s in level for kind, v in synsets[s] if kind == "broader")
    for lemma, facts in found.items():
        for _, synset in facts:
            synsets[synset].append(("lemma", lemma))


def _stopped(source: Source, error: RemoteError, done: int, total: int) -> HarldError:
    is_quota = isinstance(error, KeyRefused) or error.status in (401, 403, 429)
    cause = f"The daily quota is spent, or {KEY_VARIABLE} is wrong. " if is_quota else ""
    sooner = f" To publish now with those, add --babelnet-lemmas {done}." if done else ""
    return HarldError(
        f"BabelNet at {source.name} {str(error).removesuffix('.')}.\n{cause}Nothing was published, "
        "and every answer so far is kept: run the same command later to carry on. "
        f"{done:,} of {total:,} lemmas are finished.{sooner}"
    )


def _lexicon(synsets: dict[str, list[Fact]], language: str) -> Lexicon:
    numbers = {synset: number for number, synset in enumerate(sorted(synsets))}
    facts = sorted({(numbers[synset], *fact) for synset in synsets for fact in synsets[synset]})
    lemmas = [(n, text.replace("_", " ")) for n, kind, text in facts if kind == "lemma"]
    broader = [(n, numbers[to]) for n, kind, to in facts if kind == "broader" and to in numbers]
    lexicon = Lexicon.of_rows(
        about=about(NAME, "BabelNet", language, IRI_PREFIX, _NOTICE, restricted=True),
        synsets=[(n, synset, synset[-1], None, None, None) for synset, n in numbers.items()],
        # BabelNet doesn't order a lemma's senses.
        senses=[(number, lemma, 1, 0, None) for number, lemma in dict.fromkeys(lemmas)],
        relations=[(source, "hypernym", target) for source, target in broader if source != target],
    )
    glosses = [(number, False, text) for number, kind, text in facts if kind == "gloss"]
    dictionary = embedded_wordnet() if primary_subtag(language) == "en" else None
    return with_gloss_words(lexicon, pl.DataFrame(glosses, TEXTS, orient="row"), dictionary)
