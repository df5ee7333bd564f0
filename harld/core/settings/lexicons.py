"""Settings that choose what senses are linked to."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from harld.core.checks import Positive, form
from harld.core.settings.fields import setting
from harld.core.settings.inputs import LanguageSettings

BabelNetTimeout = Annotated[float, Meta(ge=0.1, le=3600)]
NamedPrefix = Annotated[
    str,
    form(
        r"[a-z0-9-]+=(https?://[\w.\-]+(:\d+)?/[\w.~\-/:=?]*#?|urn:[\w.\-]+:)[\w.~\-:]*",
        "a lexicon's name, = and an IRI prefix, as in oewn=https://en-word.net/id/",
    ),
]


@dataclass(frozen=True, kw_only=True)
class LexiconSettings(LanguageSettings):
    lexicon: tuple[str, ...] = setting(
        (),
        "A lexicon to link to; may be repeated. wordnet (embedded, the default for English), a "
        "WordNet folder, a WN-LMF file, babelnet, babelnet:URL, babelnet:DUMP, babelnet-api or "
        "babelnet-api:URL.",
    )
    lexicon_iri: tuple[NamedPrefix, ...] = setting(
        (), "NAME=PREFIX: what the IRIs of that lexicon's synsets start with."
    )
    babelnet_lemmas: Positive | None = setting(
        None, "Ask BabelNet only about this many of the most frequent lemmas."
    )
    babelnet_timeout: BabelNetTimeout = setting(
        60.0, "Seconds to wait for one answer from BabelNet."
    )
