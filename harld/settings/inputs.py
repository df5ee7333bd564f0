"""Settings for reading, parsing and counting."""

from dataclasses import dataclass
from pathlib import Path

from harld.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class LanguageSettings(Section):
    language: str = setting(
        "en",
        "The corpus's language, as a BCP 47 tag.",
        form=(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", "a language tag such as en or de-CH"),
    )


@dataclass(frozen=True, kw_only=True)
class InputSettings(Section):
    from_: str | None = setting(
        None,
        "What the inputs hold. By default conllu for .conllu files, and text otherwise.",
        choices=("text", "conllu", "counts", "senses"),
    )
    hypernyms: Path | None = setting(None, "A table of hyponym, hypernym and frequency.")
    encoding: str = setting("utf-8", "The inputs' character encoding.")
    model: str = setting("en_core_web_sm", "The spaCy pipeline that parses text: name or folder.")


@dataclass(frozen=True, kw_only=True)
class CountSettings(LanguageSettings):
    multiwords: str = setting(
        "wordnet", "Terms to count as one word: wordnet, none, or a file with a term a line."
    )
    min_word_count: int | None = setting(
        None, "Ignore rarer words. By default 5 to 20, by the corpus's size.", least=1
    )
    min_pair_count: int | None = setting(
        None, "Ignore rarer word-feature pairs. By default 1 or 2, by the corpus's size.", least=1
    )
