"""What harld knows of each language, from the TOML files beside this one."""

import tomllib
from dataclasses import dataclass, field
from functools import cache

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


@dataclass(frozen=True)
class Language:
    stop_words: frozenset[str] = frozenset()
    determiners: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    inflections: tuple[str, ...] = ()
    uninflected_endings: frozenset[str] = frozenset()
    hearst: HearstCues = field(default_factory=HearstCues)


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
    inflections = tuple(data.pop("inflections", ()))
    word_lists = {name: frozenset(text.split()) for name, text in data.items()}
    return Language(**word_lists, inflections=inflections, hearst=hearst)
