"""What harld knows of each language, from the TOML files beside this one."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from harld.core.resources import LANGUAGES


@dataclass(frozen=True)
class HearstCues:
    hypernym_first: list[str] = field(default_factory=list)
    hypernym_last: list[str] = field(default_factory=list)
    around_hypernym: list[list[str]] = field(default_factory=list)
    indefinite_articles: list[str] = field(default_factory=list)
    negations: list[str] = field(default_factory=list)
    kind_nouns: list[str] = field(default_factory=list)
    kind_relations: list[str] = field(default_factory=list)


class Inflection(NamedTuple):
    """A regular ending, what the lemma has in its place, and the tags that such a form may have."""

    ending: str
    replacement: str
    tags: list[str]

    def undo(self, form: str) -> str:
        return form.removesuffix(self.ending) + self.replacement


@dataclass(frozen=True)
class Language:
    stop_words: frozenset[str] = frozenset()
    determiners: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    inflections: tuple[Inflection, ...] = ()
    uninflected_endings: frozenset[str] = frozenset()
    vague_classes: frozenset[str] = frozenset()
    slurs: frozenset[str] = frozenset()
    capitalizes_nouns: bool = False
    hearst: HearstCues = field(default_factory=HearstCues)

    @property
    def untagged_inflections(self) -> list[Inflection]:
        """Those that hold for nouns and verbs alike, and so need no part of speech."""
        return [rule for rule in self.inflections if {"n", "v"} <= set(rule.tags)]


def primary_subtag(tag: str) -> str:
    return tag.partition("-")[0].lower()


@cache
def language(tag: str) -> Language:
    """A language that has no file has no stop words and no patterns."""
    path = LANGUAGES / f"{primary_subtag(tag)}.toml"
    if not path.is_file():
        return Language()
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    hearst = HearstCues(**data.pop("hearst"))
    inflections = tuple(
        Inflection(old, new, tags.split()) for old, new, tags in data.pop("inflections", ())
    )
    capitalizes_nouns = data.pop("capitalizes_nouns", False)
    word_lists = {name: frozenset(text.split()) for name, text in data.items()}
    return Language(
        **word_lists, inflections=inflections, capitalizes_nouns=capitalizes_nouns, hearst=hearst
    )
